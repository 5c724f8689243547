"""Running a student's program, from a clean start each time, on dice and answers that we pick."""
