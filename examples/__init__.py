"""Code that the manual walks through. It is tested, but not installed."""
