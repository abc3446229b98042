"""Radius Two."""
