"""Mail commands that work in every game, such as HELP, PRESS and AWAY.

Each module is one family, and lists its records in `COMMANDS`. `gm.service.command_registry` finds
every module here by itself. `docs/adding-a-command.md` shows how to add a command.
"""
