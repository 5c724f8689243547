"""Dice Poker: solved, simulated and reviewed."""
