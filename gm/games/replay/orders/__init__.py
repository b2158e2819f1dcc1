"""Order lines: how they are parsed, and the order book that holds them."""
