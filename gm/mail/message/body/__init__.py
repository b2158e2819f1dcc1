"""A message's body, in plain text or HTML, turned into the rows that its sender saw."""
