"""Find the candidates, classify their conjunctions and complete the names that they join."""

from dataclasses import replace

from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier
from models.conjunctions.tagged_text import TaggedText
from transforms.records.analysis import Analysis


def split_conjunctions(
    analysis: Analysis, classifier: ConjunctionClassifier, gazetteers: Gazetteers
) -> Analysis:
    """Fill in `conjunctions`. The gazetteers are consulted only if the tokens have not been tagged yet."""
    bits = (
        analysis.tags
        if len(analysis.tags) == len(analysis.tokens)
        else gazetteers.tag(analysis.tokens)
    )
    tagged = TaggedText(analysis.document.text, analysis.tokens, bits)
    return replace(analysis, tags=bits, conjunctions=tuple(classifier.read(tagged)))
