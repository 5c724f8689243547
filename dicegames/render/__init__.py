"""Events and results as transcripts, tables, charts, JSON and CSV."""
