"""Solve, simulate and review Dice Poker."""
