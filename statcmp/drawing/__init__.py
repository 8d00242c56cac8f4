"""Figures. Each is laid out once, as a scene, which `output` writes as SVG, PDF or TikZ.

A study has thousands of small figures. matplotlib needs some fifty times as long for one as a
scene does, which would be most of a report's time.
"""
