"""Asking a person questions: prompts and the keyboard."""
