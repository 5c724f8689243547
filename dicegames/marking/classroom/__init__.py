"""A class: its download, its students, their marks, and the teacher's sheets."""
