"""The exercise widget's views, which are downloaded with the rest of NumPy on first use."""
