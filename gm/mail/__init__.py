"""Mail in and out: transports, MIME, and the reading of replies. Knows no game and no database."""
