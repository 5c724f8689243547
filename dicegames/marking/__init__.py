"""Marking students' programs: run them, read what they print, and judge it by the rules."""
