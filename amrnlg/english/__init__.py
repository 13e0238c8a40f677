"""Inflection, closed word classes and tokens."""
