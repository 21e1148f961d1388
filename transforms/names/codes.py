"""Link an organisation to its row in a register."""

from collections import defaultdict
from functools import lru_cache

from gazetteers.registers import Register
from transforms.names.keys import bare_key, is_private, name_key


def register_code(register: Register, key: str, ticker: str | None = None) -> str | None:
    """The code of the one registered company that has this key.

    Either side may leave out the legal form. Of a company's several codes, `ticker` is given if it
    is among them, or else the first.
    """
    bare = bare_key(key)
    companies = _by_bare_key(register).get(bare, {})
    if key in companies:
        codes = companies[key]
    elif key == bare and len(companies) == 1:
        [codes] = companies.values()
    elif bare in companies and not is_private(key):
        codes = companies[bare]
    else:
        return None
    return ticker if ticker in codes else codes[0]


@lru_cache(maxsize=4)
def _by_bare_key(register: Register) -> dict[str, dict[str, list[str]]]:
    index: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for name, code in register.companies:
        key = name_key(name)
        index[bare_key(key)].setdefault(key, []).append(code)
    return index
