"""The weight file: one HDF5 file that holds all that generation and transfer need."""
