"""Views to text, HTML and the archive, through Jinja. Knows no game."""
