"""Exact odds, many trials, statistics and review."""
