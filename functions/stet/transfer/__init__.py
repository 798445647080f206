"""Moving a whole project between backends, a page at a time."""
