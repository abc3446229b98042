"""The rule, the fields and time. Nothing here knows Qt or files."""
