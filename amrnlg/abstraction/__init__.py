"""Graphs as symbols, sentences as templates, and putting the words back."""
