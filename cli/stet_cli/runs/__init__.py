"""Runs: carrying one out, following the improving loop, and reporting to other tools."""
