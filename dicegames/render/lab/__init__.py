"""Show rolls and estimates."""
