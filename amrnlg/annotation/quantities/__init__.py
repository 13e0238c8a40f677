"""Numbers with their signs, bounds and units: finding them, and their graphs."""
