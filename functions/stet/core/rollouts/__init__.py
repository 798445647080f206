"""Giving a version to some of a label's users, and judging by their ratings whether it is better."""
