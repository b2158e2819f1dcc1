"""What a game master does from the command line: leagues, health, backups and the archive."""
