"""What `check` prints and writes: verdicts, feedback and sheets."""
