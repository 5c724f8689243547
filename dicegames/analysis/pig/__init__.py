"""Pig: solved, evaluated, simulated and reviewed."""
