"""What the cells of a column mean: numbers, dates, times or categories, and which are missing."""
