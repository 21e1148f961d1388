"""Resolve names, and read what a document says of its issuer, its date and its officers."""
