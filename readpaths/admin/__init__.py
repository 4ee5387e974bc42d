"""The editors' door. Its screens parse a request, call an action and render the result."""
