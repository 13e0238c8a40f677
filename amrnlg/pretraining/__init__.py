"""Building the English models and their pairs. See docs/english.md."""
