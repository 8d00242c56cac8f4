"""From logs to runs: `sources` finds the files, and `ingest` reads them into a catalog."""
