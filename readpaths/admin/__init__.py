"""The editors' door. Its screens parse a request, call an action and render the result."""

# Importing these registers their models, when Django looks for each app's admin.
from readpaths.admin import articles, guides, paths, people, settings  # noqa: F401
