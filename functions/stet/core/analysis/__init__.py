"""What the model is asked about a profile, and how its answers are read."""
