"""Dependency parses as graphs in standard AMR, with PropBank's frames and roles.

Where annotators differ (`:mod red` or `:ARG1-of red-02`), chance decides, so that a network meets
both. A term's `features` keep what AMR leaves out: tense, number and article.
"""
