"""Turn text with labelled and completed names into rows for the completer."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from models.conjunctions.borrowing import Loan, further_features, loans
from models.conjunctions.completer import first_sure
from models.conjunctions.examples import spelling
from models.conjunctions.lexicon import Features, Lexicon
from models.conjunctions.siblings import find_siblings
from models.conjunctions.tagged_text import TaggedText
from models.crf.labels import Span

Names = Mapping[Span, str | None]  # mentions, with a name for those that are completed


@dataclass(frozen=True, slots=True)
class LoanLesson:
    """What one list teaches."""

    lends: list[tuple[Features, bool]] = field(default_factory=list)
    further: list[tuple[Features, bool]] = field(default_factory=list)


def loan_lessons(
    tagged: TaggedText, names: Names, lexicon: Lexicon, *, written: bool = False
) -> Iterator[LoanLesson]:
    """A mark on `written` lists takes up their share of loans, which is not that of real text."""
    mark = {"written": 1.0} if written else {}
    for listed in find_siblings(tagged, names):
        lesson = LoanLesson()
        last = len(listed.items) - 1
        for loan, features in loans(listed, tagged, lexicon):
            is_made = all(_gives(loan, place, tagged, names) for place in (last - 1, last))
            lesson.lends.append((features | mark, is_made))
            for place in reversed(range(first_sure(loan) if is_made and loan.end else 0)):
                takes_part = _gives(loan, place, tagged, names)
                lesson.further.append((further_features(loan, place, tagged, lexicon), takes_part))
                if not takes_part:
                    break
        yield lesson


def _gives(loan: Loan, place: int, tagged: TaggedText, names: Names) -> bool:
    span = loan.listed.items[place].span
    wanted = names[span] or tagged.text[span.start : span.end]
    return spelling(loan.name_of(place)) == spelling(wanted)
