"""Proposing graphs for sentences (Section IV-B), and describing annotated corpora."""
