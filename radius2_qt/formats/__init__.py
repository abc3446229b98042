"""Reading and writing pattern files, with no Qt."""
