"""Parse XML without fetching anything, and without expanding entities beyond bounds."""

import re
from html.entities import html5
from typing import Any

from lxml import etree

from pomander.errors import InputError


def parse_xml(body: bytes, name: str, encoding: str | None = None, *, expand: bool = False) -> Any:
    """The root element. `encoding` is for a file that does not declare its own.

    `expand` replaces the file's own entities in attributes too, and refuses any others.
    """
    body = body.lstrip()
    if re.match(rb"<\?xml[^>]*encoding|\xef\xbb\xbf|\xff\xfe|\xfe\xff", body):
        encoding = None
    try:
        # libxml2 bounds depth and expansion itself, unless it is told `huge_tree`.
        parser = etree.XMLParser(
            resolve_entities="internal" if expand else False,
            no_network=True,
            load_dtd=False,
            remove_comments=True,
            remove_pis=True,
            collect_ids=False,
            encoding=encoding,
        )
        root = etree.fromstring(body, parser)
    except (etree.XMLSyntaxError, LookupError) as error:
        detail = str(getattr(error, "msg", error))
        advice = " If it is not UTF-8, name its encoding with --encoding." * ("encoding" in detail)
        raise InputError(f"{name}: this is not well-formed XML ({detail}).{advice}") from error
    _spell_out_entities(root)
    return root


def local_name(element: Any) -> str:
    """The tag without its namespace, which differs between versions of a format."""
    return str(element.tag).rpartition("}")[2]


def _spell_out_entities(root: Any) -> None:
    """Older editions write letters as entities, declared in the file or in a DTD elsewhere."""
    subset = root.getroottree().docinfo.internalDTD
    declared = {entity.name: entity.content for entity in subset.iterentities()} if subset else {}
    for parent in {entity.getparent() for entity in root.iter(etree.Entity)}:
        runs: list[tuple[Any, list[str]]] = [(None, [parent.text or ""])]
        for child in list(parent):
            if child.tag is etree.Entity:
                letters = declared.get(child.name) or f"&{child.name};"
                # One level, and only what a name in HTML's list stands for: nothing can snowball.
                letters = re.sub(r"&(\w+;)|<[^>]*>", lambda m: html5.get(m[1], ""), letters[:1000])
                runs[-1][1].extend((letters, child.tail or ""))
                parent.remove(child)
            else:
                runs.append((child, [child.tail or ""]))
        parent.text = "".join(runs[0][1])
        for child, pieces in runs[1:]:
            child.tail = "".join(pieces)
