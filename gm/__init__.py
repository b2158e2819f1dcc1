"""sparf-gm: sports leagues played by email."""
