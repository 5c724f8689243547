"""The rules of both games: pure, and on the standard library alone."""
