"""Whether damage to a PDF is ever silent: a stretch of each file is overwritten, at random.

    python -m benchmarks.damage FOLDER [--seed N] [--noise]

FOLDER holds PDFs under pdf/. No OCR is done, so a page that would need it counts as unread.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from benchmarks.table import print_table
from transforms.extract.extractor import Extractor
from transforms.extract.settings import ExtractSettings
from transforms.records.document import Document

_FILES, _BYTES = 100, 512


def outcome(sound: Document, damaged: Document) -> str:
    if damaged.failure:
        return f"Failed as {damaged.failure.code}"
    words = Counter(sound.text.split())
    lost = (words - Counter(damaged.text.split())).total() / words.total()
    amount = "over a tenth" if lost > 0.1 else "a tenth or less" if lost else "none"
    is_said = set(damaged.unread_pages) > set(sound.unread_pages)
    return f"Lost {amount} of its words, {'with unread pages' if is_said else 'in silence'}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--noise", action="store_true", help="write random bytes, and not zeros")
    options = parser.parse_args()
    chance, paths = random.Random(options.seed), sorted(options.folder.glob("pdf/*/*.pdf"))
    chance.shuffle(paths)
    outcomes: Counter[str] = Counter()
    with Extractor(ExtractSettings(ocr="off")) as extractor:
        while paths and outcomes.total() < _FILES:
            data = bytearray(paths.pop().read_bytes())
            [sound] = extractor.read("sound.pdf", bytes(data))
            at = chance.randrange(max(len(data) - _BYTES, 1))
            data[at : at + _BYTES] = chance.randbytes(_BYTES) if options.noise else bytes(_BYTES)
            if not sound.failure:
                outcomes[outcome(sound, *extractor.read("damaged.pdf", bytes(data)))] += 1
    rows = [(name, str(count)) for name, count in sorted(outcomes.items())]
    print_table(["Outcome", "Files"], rows)


if __name__ == "__main__":
    main()
