"""The spec of a study: its model, and its expansion into a plan of runs."""
