"""Background work. Actions leave rows; the worker finds them."""
