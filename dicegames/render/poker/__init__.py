"""Showing Dice Poker."""
