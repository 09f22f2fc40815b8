"""Loads a course, proves its answer key, and writes its site."""
