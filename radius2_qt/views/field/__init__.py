"""The two-dimensional workspace."""
