"""Live content in one language, for anyone."""
