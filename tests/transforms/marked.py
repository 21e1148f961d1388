"""Documents with their entities written in.

For example: "[OFFICER [ROLE Chair] [PER Nerida Voskuyl]]", or "[PER Colm=Colm Esk]".
"""

import re
from functools import cache

from gazetteers.registers import Register
from gazetteers.tokens import tidy
from models.facts.model import FactsModel
from transforms.facts.forms.step import read_forms
from transforms.facts.step import read_facts, read_statements
from transforms.metadata import Metadata
from transforms.names.step import resolve
from transforms.records.analysis import Analysis
from transforms.records.document import Document
from transforms.records.entity import Entity, reading_order
from transforms.segment import segment

shipped_facts_model = cache(FactsModel.load)


def parse(marked, uri="/in/a.pdf", **fields):
    """A type may carry a confidence, as in "[ORG@0.4 ...]"."""
    text, opened, entities = "", [], []
    for piece in re.split(r"(\[[A-Z]+(?:@[\d.]+)? |(?:=[A-Z][\w ]+)?\])", marked):
        if re.fullmatch(r"\[[A-Z]+(?:@[\d.]+)? ", piece):
            opened.append((len(text), *piece[1:-1].partition("@")[::2]))
        elif piece.endswith("]"):
            start, type, confidence = opened.pop()
            name = piece[1:-1] or tidy(text[start:])
            entities.append(
                Entity(start, len(text), type, text[start:], name, float(confidence or 1))
            )
        else:
            text += piece
    return Analysis(Document(uri, text=text, **fields), entities=reading_order(reversed(entities)))


def resolved(marked, register=None, known=None, **fields):
    known = known or Metadata()
    return read_facts(
        read_forms(resolve(parse(marked, **fields), register or Register(), known)), known
    )


def stated(marked, *arguments, **fields):
    """With the positions and relations that the shipped model reads."""
    analysis = segment(resolved(marked, *arguments, **fields))
    return read_statements([analysis], shipped_facts_model())[0]
