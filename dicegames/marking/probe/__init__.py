"""Finding out by experiment how a program rolls and what it asks, and choosing its dice."""
