"""The game master's side of the mail: who he is, his roll call, and what people write to him."""
