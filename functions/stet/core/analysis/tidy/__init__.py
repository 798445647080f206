"""Tidying: merging repeats, resolving contradictions, and taking out rules that their cases do without."""
