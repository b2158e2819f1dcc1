"""Incoming mail: fetched, stored, authenticated and passed down a chain of steps."""
