"""`project export` and `project import`."""
