"""Real seasons: reading their files, filling their gaps, and playing like them."""
