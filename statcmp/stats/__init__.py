"""Statistics on arrays. Nothing here knows a file, a setting or a figure.

The last axis of a sample holds its runs. Smaller is better, `inf` is a failure, and NaN pads a
short sample at its end. All other axes are worked on at once.
"""
