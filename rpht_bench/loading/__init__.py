"""Load a bundled data set or a file, together with the protocol that splits it."""
