"""Closed classes of words, such as verbs that show their subject's number."""

from pathlib import Path

_LINES = Path(__file__).with_name("cues.txt").read_text(encoding="utf-8").splitlines()

CUES = {
    word: kind
    for kind, _, words in (line.partition(":") for line in _LINES if line[0] != "#")
    for word in words.split()
}
