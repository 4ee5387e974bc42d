"""A whole site as one ZIP file, which fits either database and every later release."""
