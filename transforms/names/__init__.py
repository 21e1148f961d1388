"""Keys, short forms and canonical names within a document. `step.py` has the order."""
