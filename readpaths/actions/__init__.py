"""Every write to guides, paths and the site that `articles.actions.items` does not cover."""
