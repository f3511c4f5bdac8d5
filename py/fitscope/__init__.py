"""Exact, readable linear regression on NumPy alone."""
