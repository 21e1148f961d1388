"""Directors' and holders' notices, read by their labels."""
