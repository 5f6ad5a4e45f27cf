"""Exercises drawn at random, and the sheets, solutions, keys and Moodle questions made of them."""
