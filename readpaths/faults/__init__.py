"""What keeps a site serving, and honest, when its database is busy, full, away or replaced."""
