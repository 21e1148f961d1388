"""Turn labelled candidates into rows for each of the classifier's four models."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gazetteers.candidates import Word
from models.conjunctions.copying import options, outer_items, plural_features
from models.conjunctions.examples import LabelledCandidate, label_at, spelling
from models.conjunctions.gaps import gaps, reach
from models.conjunctions.joins import join_features
from models.conjunctions.lexicon import Features, Lexicon
from models.conjunctions.names import describe
from models.conjunctions.records import Copy, Join, Label
from models.conjunctions.sites import find_sites
from models.conjunctions.tagged_text import TaggedText


@dataclass(frozen=True, slots=True)
class Lesson:
    """What one example teaches."""

    source: str
    written: bool
    stops: list[tuple[Features, bool, float]] = field(default_factory=list)  # with a weight
    classes: list[tuple[Features, Label]] = field(default_factory=list)
    # The right option, and a wrong one.
    shares: list[tuple[Features, Features]] = field(default_factory=list)
    plurals: list[tuple[Features, bool, float]] = field(default_factory=list)


def lessons_from(examples: Iterable[LabelledCandidate], lexicon: Lexicon) -> list[Lesson]:
    """A lesson for each example that lies in a stretch. Each distinct text is tagged once."""
    by_text: dict[str, list[LabelledCandidate]] = {}
    for example in examples:
        by_text.setdefault(example.text, []).append(example)
    lessons: list[Lesson] = []
    for text, found in by_text.items():
        lessons += lessons_in(TaggedText.of(text), found, lexicon)
    return lessons


def locate(
    example: LabelledCandidate, stretches: Sequence[Sequence[Word]]
) -> tuple[Sequence[Word], int, int] | None:
    """The stretch that holds an example, and the places of its first and last words."""
    for stretch in stretches:
        if stretch[0].start < example.end and stretch[-1].end > example.start:
            words = [
                at
                for at, word in enumerate(stretch)
                if word.kind == "word" and word.end > example.start and word.start < example.end
            ]
            if words and any(word.kind == "conjunction" for word in stretch[words[0] : words[-1]]):
                return stretch, words[0], words[-1]
    return None


def labels_by_offset(
    examples: Iterable[LabelledCandidate], stretches: Sequence[Sequence[Word]]
) -> dict[int, Label]:
    """The class of each of the examples' conjunctions."""
    labels = {}
    for example in examples:
        if found := locate(example, stretches):
            stretch, first, last = found
            for site in find_sites(stretch[first : last + 1]):
                labels[site.words[site.at].start] = label_at(site, example)
    return labels


def lessons_in(
    tagged: TaggedText, examples: Sequence[LabelledCandidate], lexicon: Lexicon
) -> Iterator[Lesson]:
    stretches = tagged.stretches()
    for example in examples:
        if (found := locate(example, stretches)) is None:
            continue
        stretch, first, last = found
        words = stretch[first : last + 1]
        lesson = Lesson(example.source, example.written)
        labels = {}
        for site in find_sites(words):
            labels[site.at] = label_at(site, example)
            lesson.classes.append((join_features(site, tagged, lexicon), labels[site.at]))
            at = first + site.at
            for step in (-1, 1):
                outward = gaps(stretch, at, reach(stretch, at, step), tagged, lexicon)
                _learn_stops(lesson, outward, first, last, example)
        _learn_copy(lesson, words, labels, example, tagged, lexicon)
        yield lesson


def _learn_stops(
    lesson: Lesson,
    outward: Iterable[tuple[int, Features]],
    first: int,
    last: int,
    example: LabelledCandidate,
) -> None:
    """Take the gaps on one side of a conjunction, as far as the example's first or last word."""
    # Labels often give only the last two items of a plain list, which is no reason to cut it short.
    may_be_cut_short = example.label == "external" and not example.written
    for place, features in outward:
        stops = place in (first, last)
        in_doubt = may_be_cut_short and place == first and "<," in features
        lesson.stops.append((features, stops, 0.4 if in_doubt else 1))
        if stops:
            return


def _learn_copy(
    lesson: Lesson,
    words: Sequence[Word],
    labels: dict[int, Label],
    example: LabelledCandidate,
    tagged: TaggedText,
    lexicon: Lexicon,
) -> None:
    """Find the option that gives the example's names, if one does."""
    copying = [at for at, label in labels.items() if label.endswith("copy")]
    if len(copying) != 1:
        return
    first, last = outer_items(words, copying[0], labels)
    commas = [word.start for word in words if word.kind == "comma"]
    wanted = set(map(spelling, example.names))

    def is_right(copy: Copy) -> bool:
        joins = [Join(words[at].start, label, 1.0, copy=copy) for at, label in labels.items()]
        row = describe(tagged.text, (words[0].start, words[-1].end), "", joins, commas)
        return set(map(spelling, row.names)) == wanted

    choices = list(options(labels[copying[0]], first, last, tagged, lexicon))
    for copy, features in choices:
        as_written = is_right(copy)
        if as_written or is_right(replace(copy, singular=True)):
            lesson.shares.extend((features, wrong) for other, wrong in choices if other != copy)
            if plural := plural_features(copy, first, last, lexicon):
                lesson.plurals.append((plural, not as_written, 1))
            return
