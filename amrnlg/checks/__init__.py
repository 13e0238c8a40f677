"""Does this text say this graph?"""
