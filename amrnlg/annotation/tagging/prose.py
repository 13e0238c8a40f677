"""Moved to ambiguity.py."""

from amrnlg.annotation.tagging.ambiguity import unclear_words

__all__ = ["unclear_words"]
