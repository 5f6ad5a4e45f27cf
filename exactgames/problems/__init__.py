"""The kinds of problem: their inputs and named answers, their files, and their results."""
