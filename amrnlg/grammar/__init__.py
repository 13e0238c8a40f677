"""Rules that word any graph, with no model."""
