"""The game master's side of the mail: his proof, his roll call, and what people write to him."""
