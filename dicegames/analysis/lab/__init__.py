"""Many trials of anything: batches, workers and estimates."""
