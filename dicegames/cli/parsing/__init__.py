"""Reading the command line: options, their groups, and help."""
