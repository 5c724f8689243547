"""What `dicegames` offers to Python programs: checked arguments, and plain typed results."""
