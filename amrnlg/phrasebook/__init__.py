"""Wording a record by recombining the phrases of a sheet's own rows."""
