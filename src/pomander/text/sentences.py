"""Cut running text into sentences."""

import re
from collections.abc import Iterator

# Old books run on for pages without a full stop, and verse may have none.
LONGEST_SENTENCE = 700

_END = re.compile(
    r"""[.!?…](?:[.!?…]|\s?[»”’)\]](?!\w)|["'“«](?!\w)){0,8}+"""
    r"""(?=\s+(?:[-—–"'«»„“‘‚(\[¿_]\s?){0,3}(?P<next>\w))"""
    r"|\n[ \t\r]*\n|\r\r|\f"
)
_ABBREVIATION = re.compile(
    r"(?<![\w'’])(?:[^\W\d]|Mr|Mrs|Ms|Messrs|MM|Mme|Mlle|Mgr|Dr|Prof|Rev|Capt|Col|Gen|St|Ste|Hr"
    r"|Hrn|Fr|Sig|Dott|Dhr|Mevr|No|Nr|[Vv]ol|[Cc]ap|[Cc]hap|[Ff]ig|[Pp]ag|[Ll]ib|viz|cf|vgl|bzw"
    r"|bijv|sv|npr|gosp)\Z"
)
_PAUSES = tuple(re.compile(pause) for pause in (r"[.!?;]\s", r":\s", r"\n", r"[,/]\s", r"\s"))


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the space around it."""
    spans: list[tuple[int, int]] = []
    start = 0
    for end in _END.finditer(text):
        if (letter := end["next"]) and (
            letter.islower()
            or (end[0] == "." and _ABBREVIATION.search(text, max(end.start() - 6, 0), end.start()))
        ):
            continue
        spans.extend(_bounded(text, start, end.end()))
        start = end.end()
    spans.extend(_bounded(text, start, len(text)))
    return spans


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        cut = end if end - start <= LONGEST_SENTENCE else _last_pause(text, start)
        piece = text[start:cut]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            yield first, first + len(stripped)
        start = cut


def _last_pause(text: str, start: int) -> int:
    limit = start + LONGEST_SENTENCE
    for pause in _PAUSES:
        for found in reversed(list(pause.finditer(text, start + LONGEST_SENTENCE // 4, limit))):
            if not text[found.start() - 3 : found.start()].rstrip().endswith(("-", "¬")):
                return found.end()
    return limit
