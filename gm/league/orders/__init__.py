"""Order lines, and the order book that holds those in force."""
