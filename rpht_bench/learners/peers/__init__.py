"""Wrappers that give other libraries' learners the interface of the built-in ones."""
