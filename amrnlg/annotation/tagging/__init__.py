"""Tokens, and their parts of speech."""
