"""`report/paper/`: figures, tables, captions and a method paragraph to put into a manuscript."""
