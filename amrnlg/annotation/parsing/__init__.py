"""Phrase rules that make a graph of a tagged sentence."""
