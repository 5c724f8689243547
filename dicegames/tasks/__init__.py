"""Tell how far long work has got, and share it among processes."""
