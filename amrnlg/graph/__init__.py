"""The tree, PENMAN text, the dialects, and what each role means."""
