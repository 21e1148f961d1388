"""How Beam encodes a unit."""

import pickle

import apache_beam as beam

from transforms.records.unit import Unit

_BYTES_PER_CHARACTER = 8  # roughly, with tokens, boxes and entities


class UnitCoder(beam.coders.Coder):
    """Beam samples the size of elements after every step.

    By default it would pickle whole units to learn it.
    """

    def encode(self, value: Unit) -> bytes:
        return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)

    def decode(self, encoded: bytes) -> Unit:
        return pickle.loads(encoded)

    def estimate_size(self, value: Unit) -> int:
        return value.characters * _BYTES_PER_CHARACTER

    def to_type_hint(self) -> type[Unit]:
        return Unit


beam.coders.registry.register_coder(Unit, UnitCoder)


def of_units(collection: beam.PCollection) -> beam.PCollection:
    """Declare a collection's elements to be units, which gives it their coder."""
    collection.element_type = Unit
    return collection
