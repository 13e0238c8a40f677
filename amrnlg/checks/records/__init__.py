"""The check for records: is each value there, once, and said of its own field?"""
