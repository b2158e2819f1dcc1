"""What every game shares. Pure: no clock, file, network, database or global state."""
