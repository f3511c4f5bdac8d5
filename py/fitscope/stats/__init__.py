"""What can be said of a fit: how sure it is, and whether its assumptions hold."""
