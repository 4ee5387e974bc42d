"""The site that readers see: each page as HTML, and as its Markdown twin."""
