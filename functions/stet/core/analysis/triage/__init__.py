"""From many comments to a few problems. The model diagnoses each conversation, and then files the faults."""
