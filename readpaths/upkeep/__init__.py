"""What wants an editor's attention. These only read; the admin and the API both show them."""
