"""Complete the names that borrow words from a sibling: "Colm" in "Colm and Marta Esk"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import exp

from gazetteers.tokens import tidy
from models.conjunctions.borrowing import Loan, further_features, has_head, loans
from models.conjunctions.lexicon import Lexicon
from models.conjunctions.linear import Scorer
from models.conjunctions.records import Copy
from models.conjunctions.siblings import find_siblings
from models.conjunctions.tagged_text import TaggedText
from models.crf.labels import Span


@dataclass(frozen=True, slots=True)
class Completion:
    """The likeliest way for a list's names to share words, however unlikely that is."""

    probability: float
    copy: Copy
    names: dict[Span, str]  # of those that it changes


@dataclass(frozen=True, slots=True, eq=False)
class Completer:
    lexicon: Lexicon
    lends: Scorer  # whether a list's last two names share these words
    further: Scorer  # whether a name before a comma shares them too

    def propose(self, tagged: TaggedText, spans: Iterable[Span]) -> dict[int, Completion]:
        """By the offset of each conjunction between names of one type."""
        found = {}
        for listed in find_siblings(tagged, spans):
            scored = [(self.lends(row), loan) for loan, row in loans(listed, tagged, self.lexicon)]
            if scored:
                score, loan = max(scored, key=lambda pair: pair[0])
                names = dict(self._names(loan, tagged))
                found[listed.at] = Completion(1 / (1 + exp(-max(score, -50))), loan.copy, names)
        return found

    def _names(self, loan: Loan, tagged: TaggedText) -> Iterator[tuple[Span, str]]:
        items = loan.listed.items
        first = first_sure(loan)
        while loan.end and first and not has_head(items[first - 1].words, loan.end):
            if self.further(further_features(loan, first - 1, tagged, self.lexicon)) < 0:
                break
            first -= 1
        for place, item in enumerate(items[first:], first):
            if (name := loan.name_of(place)) != tidy(tagged.text[item.span.start : item.span.end]):
                yield item.span, name


def first_sure(loan: Loan) -> int:
    """The first item that takes part if the loan is made at all."""
    return loan.lender if loan.start else len(loan.listed.items) - 2
