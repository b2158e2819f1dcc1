"""What the basketball games share: stat lines, where they come from, and a season's books.

It is no game itself, and imports none.
"""
