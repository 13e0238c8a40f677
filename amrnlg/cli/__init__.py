"""One thin command a file: the only code that prints or exits."""
