"""One folder for each architecture. Only `find_architecture` imports them."""
