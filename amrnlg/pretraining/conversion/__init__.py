"""Dependency parses as graphs, as near to standard AMR as rules get without PropBank.

Where annotators differ (`:mod red` or `:ARG1-of red-02`), chance decides, so that a network meets
both. A term's `features` keep what AMR leaves out: tense, number, article and preposition.
"""
