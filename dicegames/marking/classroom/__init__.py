"""Marking a class of students: their downloaded work, their marks, and the teacher's sheets."""
