"""The reply reader, which finds a manager's own lines in a mail that quotes ours."""
