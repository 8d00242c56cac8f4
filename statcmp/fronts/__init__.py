"""Several objectives: from runs that are growing sets of points to traces of quality indicators.

Below `measure`, all objectives are minimized: it turns those that are maximized.
"""
