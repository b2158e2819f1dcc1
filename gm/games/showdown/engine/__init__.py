"""The match engine."""
