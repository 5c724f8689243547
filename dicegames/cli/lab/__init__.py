"""What the commands that simulate share."""
