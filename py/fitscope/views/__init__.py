"""A module per widget. Its `view` takes the widget's state and returns what there is to draw.

A view may also list PREVIEWS: for each built-in example, the options whose results the build
stores. Subpackages are downloaded on first use, with the libraries that only they need.
"""
