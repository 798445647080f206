"""Problems, and the triage that files comments under them."""
