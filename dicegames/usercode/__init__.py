"""Run other people's Python in its own process, which limits accidents but is no sandbox."""
