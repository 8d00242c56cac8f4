"""The report: captioned figures, the pages that show them, and the pieces for a paper."""
