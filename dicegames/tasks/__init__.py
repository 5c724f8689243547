"""Long work: telling how far it has got, and sharing it among processes."""
