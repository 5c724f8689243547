"""Pig: solved, judged, simulated and reviewed."""
