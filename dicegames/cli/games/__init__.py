"""What the commands of a game share: setting it up, asking for moves, running and saving it."""
