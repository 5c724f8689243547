"""Running other people's Python."""
