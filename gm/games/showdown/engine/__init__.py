"""The match engine, which `match.play_match` runs."""
