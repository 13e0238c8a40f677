"""PENMAN text and the trees that it stands for."""
