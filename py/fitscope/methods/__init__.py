"""What a student reads: a file for each way of fitting, written as its derivation.

Start with line.py. docs/architecture.md gives a reading order, and the steps for adding a method.
"""
