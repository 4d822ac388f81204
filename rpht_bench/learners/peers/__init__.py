"""Wrappers that give other libraries' learners the interface of ours."""
