"""Examples: their file formats, where the public ones come from, and how they are split."""
