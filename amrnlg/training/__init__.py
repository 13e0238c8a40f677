"""One training procedure. In-domain training and transfer differ only in the starting weights."""
