"""Settings: `schema` checks and completes them, and `stages` deals them out."""
