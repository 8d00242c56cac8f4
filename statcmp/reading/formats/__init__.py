"""The readers. The first that recognises a file or a sheet reads it.

A file format is a module with `NAME`, `recognise(file)` and `read(files, context)`. A table format
has `NAME`, `recognise(sheet, context)` and `read(sheet, context)`. Both yield batches.
"""

from statcmp.reading.formats import coco, long_table

FILE_FORMATS = (coco,)
TABLE_FORMATS = (long_table,)
