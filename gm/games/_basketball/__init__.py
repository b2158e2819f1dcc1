"""What the basketball games share: stat lines, where they come from, and league statistics.

It is no game itself, and imports none.
"""
