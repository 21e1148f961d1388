"""Find the pages whose contents or fonts are damaged.

PDFium shows what it can of such a page and says nothing, so qpdf reads the same streams.
"""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream

_FLATE = (Name.FlateDecode, Array([Name.FlateDecode]))
_HOLE = bytes(32)
_NUMBER = re.compile(rb"(\d+) \d+$")
_PARTS = ("/Contents", "/Font", "/XObject")
_FLUSHED = b"\0\0\xff\xff"  # where some writers stop, without the stream's proper end
_PIECE = 1 << 22  # bytes unpacked at a time
_DEEPEST, _FONT_DEPTH = 32, 4
_FAULTS = (pikepdf.PikepdfError, RuntimeError, ValueError, TypeError, AttributeError)


def damaged_pages(data: bytes, count: int) -> list[int]:
    """By their index. If qpdf does not find as many pages as PDFium, none is known."""
    holed = set(_objects_with_holes(data))
    with suppress(*_FAULTS), pikepdf.open(io.BytesIO(data), inherit_page_attributes=False) as pdf:

        def check(*, is_suspect: bool) -> list[bool]:
            pages = _Checker(holed, is_suspect).pages(pdf.Root.Pages, None, 0)
            return list(islice(pages, count + 1))

        verdicts = check(is_suspect=bool(holed))
        if not holed and pdf.get_warnings():
            verdicts = check(is_suspect=True)
        if len(verdicts) == count:
            return [index for index, is_sound in enumerate(verdicts) if not is_sound]
    return []


def has_hole(data: bytes) -> bool:
    """A broken disk or download leaves zeros. So may a picture that is not packed."""
    return _HOLE in data


class _Checker:
    """Pages share their fonts and forms, so each is checked once."""

    def __init__(self, holed: set[int], is_suspect: bool) -> None:
        self._verdicts: dict[tuple[int, int], bool] = {}
        self._holed = holed
        # Fonts are most of a file, and sound files have loose ends too, so these are looked at only
        # on a sign of damage.
        self._is_suspect = is_suspect

    def pages(self, node: Any, resources: Any, depth: int) -> Iterator[bool]:
        """Whether each page is sound. qpdf's own list would leave out those that are lost."""
        if not isinstance(node, Dictionary) or depth > _DEEPEST:
            yield False
            return
        resources, kids = node.get("/Resources", resources), node.get("/Kids")
        if not isinstance(kids, Array):
            yield self._is_sound_page(node, resources)
            return
        for kid in kids:
            yield from self.pages(kid, resources, depth + 1)

    def _is_sound_page(self, page: Any, resources: Any) -> bool:
        contents = page.get("/Contents")
        try:
            if contents is None:
                return page.get("/Type") == Name.Page and self._has_all_parts(page)
            streams = contents if isinstance(contents, Array) else [contents]
            if not all(isinstance(stream, Stream) and _is_whole(stream) for stream in streams):
                return False
            if resources is None:
                return not self._is_suspect
            return self._has_all_parts(page) and self._are_sound(resources, 0)
        except _FAULTS:
            return False

    def _has_all_parts(self, holder: Any) -> bool:
        """A reference that leads nowhere is None."""
        if not self._is_suspect:
            return True
        lost = {name for name, part in holder.items() if part is None}
        return holder.objgen[0] not in self._holed and lost.isdisjoint(_PARTS)

    def _are_sound(self, resources: Any, depth: int) -> bool:
        for kind in ("/Font", "/XObject") if self._is_suspect else ("/XObject",):
            named = resources.get(kind)
            items = named.items() if isinstance(named, Dictionary) else ()
            if not all(self._is_sound(item, depth) for _, item in items):
                return False
        return self._has_all_parts(resources)

    def _is_sound(self, item: Any, depth: int) -> bool:
        if not isinstance(item, Dictionary | Stream):
            return not self._is_suspect
        if not item.is_indirect:
            return self._judge(item, depth)
        key = item.objgen
        if key not in self._verdicts:
            self._verdicts[key] = True  # a form may hold itself
            self._verdicts[key] = self._judge(item, depth)
        return self._verdicts[key]

    def _judge(self, item: Any, depth: int) -> bool:
        if isinstance(item, Dictionary):
            return not self._is_suspect or ("/Subtype" in item and self._is_intact(item, 0))
        if item.get("/Subtype") != Name.Form or depth > _DEEPEST:
            return True
        resources = item.get("/Resources")
        return _is_whole(item) and (resources is None or self._are_sound(resources, depth + 1))

    def _is_intact(self, part: Any, depth: int) -> bool:
        """A font, with its program: PDFium leaves out glyphs that have lost their outlines."""
        if isinstance(part, Stream):
            return "/Filter" not in part or _is_whole(part)
        if not isinstance(part, Dictionary | Array) or depth > _FONT_DEPTH:
            return part is not None
        inner = list(part) if isinstance(part, Array) else [value for _, value in part.items()]
        is_holed = part.objgen[0] in self._holed
        return not is_holed and all(self._is_intact(each, depth + 1) for each in inner)


def _objects_with_holes(data: bytes) -> Iterator[int]:
    """Their numbers. PDF reads zeros as white space, so such an object may still parse."""
    start = data.find(_HOLE)
    opening = 0
    while start >= 0:
        opening = data.rfind(b" obj", opening, start)
        if number := _NUMBER.search(data[max(opening - 20, 0) : max(opening, 0)]):
            yield int(number[1])
        opening = data.find(b" obj", start)
        start = data.find(_HOLE, opening) if opening > 0 else -1


def _is_whole(stream: Any) -> bool:
    packed, filters = stream.read_raw_bytes(), stream.get("/Filter")
    if not packed:  # qpdf takes a stream whose end it cannot find for an empty one
        return not stream.get("/Length")
    if filters is None:
        return _HOLE not in packed or b"BI" in packed  # which begins a picture
    if filters in _FLATE:
        return _inflates(packed)
    return _HOLE not in packed and stream.get_stream_buffer() is not None


def _inflates(packed: bytes) -> bool:
    """qpdf forgives a wrong checksum, which is often the only sign. A missing one is harmless."""
    if not packed.strip():
        return True
    inflater, checksum, rest = zlib.decompressobj(-zlib.MAX_WBITS), zlib.adler32(b""), packed[2:]
    try:
        while not inflater.eof and (piece := inflater.decompress(rest, _PIECE)):
            checksum, rest = zlib.adler32(piece, checksum), inflater.unconsumed_tail
    except zlib.error:
        return False
    if not inflater.eof:
        return packed.rstrip(b"\r\n").endswith(_FLUSHED)
    stated = inflater.unused_data[:4]
    return len(stated) < 4 or int.from_bytes(stated) == checksum
