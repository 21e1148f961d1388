"""Tag each token from the gazetteers."""

from dataclasses import replace

from gazetteers.tagger import Gazetteers
from transforms.records.analysis import Analysis


def tag_candidates(analysis: Analysis, gazetteers: Gazetteers) -> Analysis:
    """Fill in `tags`, from which candidates and their patterns are read."""
    return replace(analysis, tags=gazetteers.tag(analysis.tokens))
