"""The match engine, which `match.play_match` runs. docs/engine.md explains it."""
