"""The bits that the tagger sets on a token. Trained models read them, so none changes meaning."""

from typing import Final

# Bits 0-15: the tags of Dale and Mazur's Table 2, in its order. A token may have several.
LOC: Final = 1 << 0
ORG: Final = 1 << 1  # an organisation's name, or a head word such as "Commission"
GIVEN_NAME: Final = 1 << 2
FAMILY_NAME: Final = 1 << 3
INITIAL: Final = 1 << 4
COMP_POS: Final = 1 << 5
ABBREV: Final = 1 << 6
PERS_DESIG: Final = 1 << 7
COMP_DESIG: Final = 1 << 8
SON: Final = 1 << 9
DIR: Final = 1 << 10
ALPHA_NUM: Final = 1 << 11
MONTH: Final = 1 << 12
OF: Final = 1 << 13
DET: Final = 1 << 14
INIT_CAPPED: Final = 1 << 15  # capitalised, with none of the fifteen tags above

# Bits 16-23: our own.
CONTINUES: Final = 1 << 16  # in the same multi-word entry as the token before
COMMON: Final = 1 << 17  # an ordinary English word, in any case
ORG_NAME: Final = 1 << 18  # part of a whole known organisation's name, and so also ORG
REGION: Final = 1 << 19  # a country, state or part of the world, and so also LOC
PLACE_WORD: Final = 1 << 20  # "Street", "Basin"
ASSET_WORD: Final = 1 << 21  # "Project", "Mine"
LAW_WORD: Final = 1 << 22  # "Act", "Rules"
TRADE_WORD: Final = 1 << 23  # "Minerals", "Capital"

PAPER_TAGS: Final = (1 << 16) - 1

NAMES: Final = (
    "Loc", "Org", "GivenName", "FamilyName", "Initial", "CompPos", "Abbrev", "PersDesig",
    "CompDesig", "Son", "Dir", "AlphaNum", "Month", "Of", "Det", "InitCapped",
    "Continues", "Common", "OrgName", "Region", "PlaceWord", "AssetWord", "LawWord", "TradeWord",
)  # fmt: skip


def names_of(bits: int) -> list[str]:
    """The names of the bits that are set."""
    return [name for bit, name in enumerate(NAMES) if bits >> bit & 1]
