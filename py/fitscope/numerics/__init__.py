"""The machinery that gives the methods their speed and their digits."""
