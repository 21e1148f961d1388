from models.conjunctions.paper import TAGS, attributes, pattern_of
from models.conjunctions.tagged_text import TaggedText


def test_a_pattern_has_one_tag_a_word_and_doubt_is_init_capped():
    (stretch,) = TaggedText.of("Mr R Nguyen & Sons of the Quorvath Price").stretches()
    pattern = " ".join(pattern_of(stretch))
    assert pattern == "PersDesig Initial FamilyName & Son Of Det InitCapped InitCapped"


def test_the_33_attributes_are_each_sides_tags_and_the_form():
    found = attributes(["Loc", "and", "Loc", "Org", "CompDesig"])
    names = [*(f"left {tag}" for tag in TAGS), *(f"right {tag}" for tag in TAGS), "and"]
    assert len(found) == 33
    present = [name for name, bit in zip(names, found, strict=True) if bit]
    assert present == ["left Loc", "right Loc", "right Org", "right CompDesig", "and"]
    assert attributes(["Loc", "&", "Loc"])[-1] == 0
