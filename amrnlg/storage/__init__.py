"""The weight file, and its upgrade from each released format."""
