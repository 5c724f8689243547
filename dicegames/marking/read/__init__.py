"""Turning what a program printed into observations. All of the marker's English is here."""
