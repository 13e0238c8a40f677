"""Tokens, numbers, amounts, dates and lists, read and written; finding a value in a text."""
