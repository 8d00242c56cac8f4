"""The functions that `import statcmp` offers. They call the same code as the workflow."""
