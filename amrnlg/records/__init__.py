"""Records and dialogue acts: their notations, and the graphs that they become."""
