"""Graded exercises. Each file in `exercises` is one, and `grade` is the view that marks them."""
