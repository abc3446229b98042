"""The three-dimensional workspace."""
