"""Estimates, paired tests, ranks and verdicts on claims, computed from results alone."""
