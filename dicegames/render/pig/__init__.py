"""Showing Pig."""
