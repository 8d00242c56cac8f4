"""Decide across all sources what the algorithms and problems are, and which runs count."""
