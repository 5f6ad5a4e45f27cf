"""Documents as data, and their renderers. Nothing here knows a subject."""
