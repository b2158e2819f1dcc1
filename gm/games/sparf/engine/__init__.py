"""The match engine. `match.play_match` runs it, and docs/engine.md says how."""
