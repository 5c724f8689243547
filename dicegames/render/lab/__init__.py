"""Showing rolls and estimates."""
