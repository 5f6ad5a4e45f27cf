"""Worked solutions as data, in English and German, and the checker that every step must pass."""
