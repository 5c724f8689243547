"""What only the `check` command needs."""
