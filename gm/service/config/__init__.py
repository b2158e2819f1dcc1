"""The files that a game master writes: gm.toml and league files."""
