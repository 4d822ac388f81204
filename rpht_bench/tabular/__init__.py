"""The importer: it reads a user's table into a `Dataset`."""
