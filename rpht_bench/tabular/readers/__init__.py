"""The readers, which turn each file format into a `Table`. `formats.open_table` chooses one."""
