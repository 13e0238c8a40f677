"""Training pairs of the package's own: sampled graphs in the grammar's words, and written ones."""
