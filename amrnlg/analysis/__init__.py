"""Statistics of a corpus, and the similarity of two."""
