"""For each kind of problem: which runs to make, how to read them, and which checks to apply."""
