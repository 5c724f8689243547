"""Running a student's program, from a clean start each time, on dealt dice and given answers."""
