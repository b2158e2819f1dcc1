"""Cutting cards from stat lines: ratings first, then a grid that reproduces the line."""
