"""Reading, comparing, rounding and writing numbers. Nothing here knows a subject."""
