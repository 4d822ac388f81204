"""The on-disk format of results: how it is read, written and migrated."""
