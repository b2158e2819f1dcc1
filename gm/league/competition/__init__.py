"""A season's calendar, fixtures, ladders and finals."""
