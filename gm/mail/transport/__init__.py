"""Moving mail to and from servers: IMAP, SMTP and Maildir."""
