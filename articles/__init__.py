"""What one published text needs: languages, revisions, publishing. It knows nothing of paths."""
