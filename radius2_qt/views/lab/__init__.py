"""The Lab window: the sweep and the census. It is imported only when it is first opened."""
