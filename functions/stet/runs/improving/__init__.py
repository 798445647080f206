"""The improving loop as a background job. `core/improving` decides each step, and its final check is a run."""
