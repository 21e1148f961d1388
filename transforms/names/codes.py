"""Link an organisation to its row in a register."""

from collections import defaultdict
from functools import lru_cache

from gazetteers.registers import Register
from transforms.names.keys import bare_key, is_private, name_key


def register_code(register: Register, key: str, ticker: str | None = None) -> str | None:
    """The code of the one registered company that has this key, give or take a legal form that one side leaves out.

    Of a company's several codes, that is `ticker` if it is among them, or else the first.
    """
    companies = _by_bare_key(register).get(bare_key(key), {})
    if key not in companies:
        bare = bare_key(key)
        keys = [
            other for other in companies if key == bare or (other == bare and not is_private(key))
        ]
        if len(keys) != 1:
            return None
        key = keys[0]
    return ticker if ticker in companies[key] else companies[key][0]


@lru_cache(maxsize=4)
def _by_bare_key(register: Register) -> dict[str, dict[str, list[str]]]:
    index: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for name, code in register.companies:
        key = name_key(name)
        index[bare_key(key)].setdefault(key, []).append(code)
    return index
