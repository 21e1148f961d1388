"""Tokens, word lists, the tagger and candidates."""
