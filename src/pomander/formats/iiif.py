"""Follow IIIF collections down to their manifests' pictures."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from pomander.errors import InputError
from pomander.formats.downloads import Downloader
from pomander.formats.files import read_text
from pomander.formats.json_text import parse_json
from pomander.formats.limits import MAX_COLLECTION_DEPTH, MAX_MANIFEST_BYTES, MAX_MANIFESTS
from pomander.formats.locations import LocalFiles
from pomander.formats.manifests import Node, id_of, members, paintings, type_of
from pomander.formats.parallel import in_parallel
from pomander.formats.references import is_url
from pomander.formats.works import Skip, Work


def is_iiif(value: Any) -> bool:
    """Whether parsed JSON is a manifest or a collection."""
    return type_of(value) in ("Manifest", "Collection")


def load_json(address: str, downloader: Downloader, encoding: str = "utf-8") -> Any:
    """The JSON at a URL or path, or None if a URL gives something other than text."""
    if is_url(address):
        body = downloader.fetch_bytes(address)
        if b"\0" in body[:1000]:
            return None
        text = body.decode("utf-8-sig", errors="replace")
    else:
        text = read_text(address, encoding, MAX_MANIFEST_BYTES)
    return parse_json(text, address)


def read_iiif(top: Node, origin: str, downloader: Downloader) -> Iterator[Work | Skip]:
    """The pictures under the manifest or collection `top`, which was read from `origin`."""

    def load(member: tuple[Any, str]) -> Node:
        node, address = member
        if node is not top and not _is_whole(node):
            node = load_json(address, downloader)
        if not is_iiif(node):
            raise InputError(f"{address}: this is not IIIF of type Manifest or Collection.")
        return dict(node)

    seen = {origin}
    pending = [(top, origin, 0)]
    while pending:
        batch, pending = pending, []
        nodes = in_parallel(load, [(node, address) for node, address, _ in batch])
        for (_, address, depth), node in zip(batch, nodes, strict=True):
            if isinstance(node, InputError):
                yield Skip(address, str(node), True, origin)
            elif type_of(node) == "Manifest":
                yield from _works(node, address, origin)
            elif depth >= MAX_COLLECTION_DEPTH or len(seen) > MAX_MANIFESTS:
                limit = f"{MAX_COLLECTION_DEPTH} levels or {MAX_MANIFESTS:,} manifests"
                yield Skip(address, f"{address}: this is past the limit of {limit}.", True, origin)
            else:
                for member in members(node):
                    try:
                        inner = address if _is_whole(member) else _resolve(id_of(member), address)
                    except InputError as error:
                        yield Skip(id_of(member), str(error), True, origin)
                        continue
                    if _is_whole(member) or inner not in seen:
                        seen.add(inner)
                        next_page = member in (node.get("first"), node.get("next"))
                        pending.append((member, inner, depth + (not next_page)))


def _is_whole(node: Any) -> bool:
    """A collection may embed a member, or only point to it."""
    keys = ("items", "sequences", "members", "manifests", "collections", "first")
    return is_iiif(node) and any(node.get(key) for key in keys)


def _works(manifest: Node, address: str, origin: str) -> Iterator[Work | Skip]:
    for painting in paintings(manifest, address):
        canvas = painting.canvas
        if not painting.reference:
            yield Skip(canvas.id, f"{canvas.id}: this canvas shows no picture.", False, origin)
            continue
        try:
            location = _resolve(painting.reference, address)
        except InputError as error:
            yield Skip(painting.reference, str(error), True, origin)
        else:
            yield Work("image", location, origin, None, None, painting.description, canvas, origin)


def _resolve(reference: str, address: str) -> str:
    """Where a reference in the manifest at `address` leads. From the web, only to the web."""
    if is_url(reference):
        return reference
    if not reference:
        raise InputError(f"{address}: a member has no address.")
    if not is_url(address):
        files = LocalFiles(Path(address).parent)
        return os.path.abspath(files.find(reference) or files.path(reference))  # noqa: PTH100
    try:
        url = urljoin(address, reference)
    except ValueError:
        url = ""
    if not is_url(url):
        raise InputError(f"{address}: '{reference}' is not an http or https address.")
    return url
