"""The naturalness study of Section V-C."""
