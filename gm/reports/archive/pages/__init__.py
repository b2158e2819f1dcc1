"""The site's HTML pages: which there are, what each shows, and how they are rendered."""
