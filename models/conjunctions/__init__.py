"""Classify the conjunctions in candidate names, and complete the names that they elide."""
