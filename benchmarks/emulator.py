"""A Cloud Storage emulator on the loopback interface, whose every request takes a set time.

It runs in a process of its own, keeps its objects in memory, and serves what gcsfs asks of it.
"""

import asyncio
import json
import multiprocessing
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from aiohttp import web

BUCKET = "bench"
_PAGE = 1_000  # objects in a listing's page, as in Cloud Storage


class _Bucket:
    def __init__(self, folder: Path, delay: float) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        self._generations = count(2)
        self._objects = {str(path.relative_to(folder)): (path.read_bytes(), 1) for path in paths}
        self._delay, self._requests = delay, 0

    async def answer(self, request: web.Request) -> web.Response:
        if request.path == "/requests":
            return web.Response(text=str(self._requests))
        self._requests += 1
        await asyncio.sleep(self._delay)
        if request.method == "POST":
            return await self._upload(request)
        if request.path.rstrip("/").endswith("/o"):
            return web.json_response(self._listing(request))
        name = request.path.partition("/o/")[2]
        if name not in self._objects:
            return web.json_response({"error": {"code": 404, "message": name}}, status=404)
        if request.method == "DELETE":
            del self._objects[name]
            return web.Response(status=204)
        if request.query.get("alt") == "media":
            return web.Response(body=self._objects[name][0][request.http_range])
        return web.json_response(self._described(name))

    async def _upload(self, request: web.Request) -> web.Response:
        body = await request.read()
        _, description, content, _ = body.split(body.partition(b"\n")[0])
        name = json.loads(description.partition(b"\n\n")[2])["name"]
        self._objects[name] = content.partition(b"\n\n")[2][:-1], next(self._generations)
        return web.json_response(self._described(name))

    def _listing(self, request: web.Request) -> dict[str, object]:
        prefix, after = request.query.get("prefix", ""), request.query.get("pageToken", "")
        size = min(int(request.query.get("maxResults", _PAGE)), _PAGE)
        names = sorted(name for name in self._objects if name.startswith(prefix) and name > after)
        deeper = {
            name for name in names if "delimiter" in request.query and "/" in name[len(prefix) :]
        }
        own = [name for name in names if name not in deeper]
        return {
            "kind": "storage#objects",
            "items": [self._described(name) for name in own[:size]],
            "prefixes": sorted({name[: name.index("/", len(prefix)) + 1] for name in deeper}),
            **({"nextPageToken": own[size - 1]} if len(own) > size else {}),
        }

    def _described(self, name: str) -> dict[str, str]:
        content, generation = self._objects[name]
        return {
            "kind": "storage#object",
            "bucket": BUCKET,
            "name": name,
            "size": str(len(content)),
            "generation": str(generation),
        }


def _serve(listener: socket.socket, folder: Path, delay: float) -> None:
    application = web.Application(client_max_size=2**30)
    application.router.add_route("*", "/{path:.*}", _Bucket(folder, delay).answer)
    web.run_app(application, sock=listener, print=None, access_log=None)


@contextmanager
def emulator(folder: Path, delay: float) -> Iterator[str]:
    """The address of one whose bucket starts as a copy of the folder. `/requests` counts them."""
    with socket.create_server(("127.0.0.1", 0), backlog=512) as listener:
        server = multiprocessing.Process(target=_serve, args=(listener, folder, delay))
        server.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.kill()
            server.join()
