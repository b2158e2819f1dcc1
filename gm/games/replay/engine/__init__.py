"""One game of Replay, card by card. `clock.play` runs it."""
