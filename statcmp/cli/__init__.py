"""The `statcmp` command."""
