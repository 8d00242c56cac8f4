"""From a file's cells to batches: the header, each column's role, the points, and any doubts."""
