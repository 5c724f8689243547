"""The output streams, and drawing on a terminal."""
