"""Reading orders as people write them. `docs/phrasing.md` says how, and how to add a phrase.

This stands in front of each game's parser, and is never used in a replay.
"""
