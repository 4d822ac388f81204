"""Classifiers: thesis chapters 4 to 7, and their baselines."""
