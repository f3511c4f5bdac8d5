"""Which rows are the table: its body first, then its header, then the rows that are no data."""
