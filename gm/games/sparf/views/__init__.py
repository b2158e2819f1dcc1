"""What reports and the archive show of a week."""
