"""The report's pages. They open from disk, with no network."""
