"""Logged conversations, and the comments on them."""
