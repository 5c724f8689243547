"""Whether what was read obeys the assignment. In doubt, the verdict is `unsure`."""
