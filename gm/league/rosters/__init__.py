"""Where clubs and players come from: CSV files, real teams and fictional names."""
