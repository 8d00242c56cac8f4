"""Figures. Each is laid out once, as a scene, which `output` writes as SVG, PDF or TikZ.

A study has thousands of small figures. matplotlib would need most of a report's time for them;
docs/performance.md has the measurement.
"""
