"""What all architectures share: their interface, the checkpoint, and the LSTM."""
