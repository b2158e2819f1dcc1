"""The blocks that a letter is made of, and their layout as text and as HTML."""
