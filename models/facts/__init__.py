"""The model that reads positions and relations from pairs of mentions."""
