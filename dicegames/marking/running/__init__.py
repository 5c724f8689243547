"""Running a program again and again, with a stand-in at the keyboard."""
