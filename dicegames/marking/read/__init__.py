"""Reading what a student's program printed. All the English that the marker knows is here."""
