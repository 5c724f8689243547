"""Saved games: a game's events, one JSON object per line."""
