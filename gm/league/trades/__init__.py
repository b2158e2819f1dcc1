"""Trades between clubs, for every game that has them. `docs/adding-a-game.md` says how to join in.

A game writes a `TradeRules`, builds its state on `TradingState` and its order book on
`TradingBook`, and lets a `TradeWeek` settle each week's offers.
"""
