"""Everything that is particular to the thesis and the MOLA paper."""
