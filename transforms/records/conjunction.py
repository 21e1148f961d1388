"""A candidate string that holds "and" or "&", and how it splits.

The classifier makes these, so it defines them.
"""

from models.conjunctions.records import Conjunction, Join, Label

__all__ = ["Conjunction", "Join", "Label"]
