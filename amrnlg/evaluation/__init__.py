"""Scores for generated sentences."""
