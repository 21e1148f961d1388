"""Find the candidates, classify their conjunctions and complete the names that they join."""

from dataclasses import replace

from gazetteers.tagger import Gazetteers
from models.conjunctions.classifier import ConjunctionClassifier
from models.conjunctions.tagged_text import TaggedText
from transforms.records.analysis import Analysis


def split_conjunctions(
    analysis: Analysis, classifier: ConjunctionClassifier, gazetteers: Gazetteers
) -> Analysis:
    """Fill in `conjunctions`. The gazetteers are used only if the tokens are not tagged yet."""
    is_tagged = len(analysis.tags) == len(analysis.tokens)
    bits = analysis.tags if is_tagged else gazetteers.tag(analysis.tokens)
    tagged = TaggedText(analysis.document.text, analysis.tokens, bits)
    return replace(analysis, tags=bits, conjunctions=tuple(classifier.read(tagged)))
