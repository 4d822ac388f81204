"""One fit of a recursive method, described in facts, text and a figure."""
