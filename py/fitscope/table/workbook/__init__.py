"""Workbooks. Calamine reads the values; what it does not tell is read from each format's parts."""
