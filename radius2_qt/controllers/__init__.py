"""What the window does, without its widgets: the worker thread, editing, documents, jobs and settings."""
