"""From a graph to a checked sentence, on NumPy alone."""
