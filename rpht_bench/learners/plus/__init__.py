"""Learners that go beyond the papers."""
