"""SPARF: Strategic Postal Australian Rules Football, by Mel Nicholson."""
