"""Checks a class's hand-in files again, into a gradebook and a report."""

from lab_build.grading.classroom import grade

__all__ = ["grade"]
