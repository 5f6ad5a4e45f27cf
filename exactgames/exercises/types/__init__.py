"""The types of exercise. Every module here is loaded, and each function marked with `@exercise` is a type."""
