"""The instructor's own marks: their file, and what each row in it does."""
