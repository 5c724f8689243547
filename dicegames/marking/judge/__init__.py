"""Comparing what a student's program did with the rules of the game.

These modules read no English: they get the rolls and numbers that `read/` found in the output. They
only give evidence of faults, and `verdicts.py` turns the evidence into a verdict.
"""
