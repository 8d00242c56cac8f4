"""The workflow's stages as functions from files to files, and the folder that they work in."""
