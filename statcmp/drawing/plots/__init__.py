"""Plots, one kind a file. They take results and return scenes."""
