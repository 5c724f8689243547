"""Other people's Python, run in a process of its own. It contains accidents, but is no sandbox."""
