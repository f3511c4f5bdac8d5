"""What a student reads: a file for each way of fitting, written as its derivation."""
