"""Widgets. They show frames and pass the user's wishes to the controllers."""
