"""Swiss pairing: points and past meetings in, one round out."""
