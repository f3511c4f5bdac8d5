"""The studio's views, which are downloaded with the file readers on first use.

file → read → columns → design → a Sample → model, compare, predict → tables, script
"""
