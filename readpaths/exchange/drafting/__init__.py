"""Has a machine draft what is left to translate: what would be sent, and sending it."""
