"""Judging what others claim or compute."""
