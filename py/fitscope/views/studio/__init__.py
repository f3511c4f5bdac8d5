"""The studio's views, which are downloaded with the file readers on first use.

`read` makes a table of a file. The others take a description of a model of that table, which
`resolved.py` turns into a design and a sample, once for all of them.
"""
