"""Write scenes and diagrams in file formats, one format a file."""
