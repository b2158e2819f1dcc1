"""Mail commands that work in every game, such as HELP, PRESS and AWAY."""
