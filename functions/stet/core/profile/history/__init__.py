"""Where each word of a profile came from, for blame and undo."""
