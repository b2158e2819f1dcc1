"""One game, batter by batter: `innings` plays it on a `diamond`, with `running` and `dugout`."""
