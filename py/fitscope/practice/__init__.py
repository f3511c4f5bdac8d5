"""Graded exercises. Each file in `exercises` is one, and `grader` marks them."""
