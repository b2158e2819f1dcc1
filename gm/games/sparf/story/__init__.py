"""The story of a match: what happened in it, what it recalls, and what it means."""
