"""Proposed edits: finding their place, rejecting or holding them, and applying them."""
