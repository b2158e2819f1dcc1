"""Commands for dealing with people. `gm mail`, `gm league` and `gm` itself each take some."""
