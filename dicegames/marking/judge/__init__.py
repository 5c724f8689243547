"""Comparing observations with the rules. The judges see no words, and only give evidence."""
