"""Forms in a reply: mended after a mail program, and compared with the copy that was sent."""
