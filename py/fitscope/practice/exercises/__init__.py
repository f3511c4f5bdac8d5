"""One exercise per file, each defining EXERCISE. The file's name, with hyphens, is its name."""
