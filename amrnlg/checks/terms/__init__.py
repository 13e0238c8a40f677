"""A graph as the check sees it."""
