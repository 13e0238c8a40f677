"""Building the shipped model of general English. docs/english.md is its model card."""
