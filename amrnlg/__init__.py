"""English from AMR graphs."""
