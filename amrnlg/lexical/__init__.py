"""Between graphs and words: abstraction (Section IV-C), alignment, and putting words back."""
