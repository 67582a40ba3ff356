"""Cut a passage into chunks that a model can take whole."""

from collections.abc import Callable
from itertools import pairwise

from tokenizers import Tokenizer


def cut_into_chunks(
    text: str, tokenizer: Tokenizer, longest: int, fits: Callable[[str], bool]
) -> list[str]:
    """Pieces of `text` of at most `longest` of the tokenizer's tokens, which lose none of it.

    The model has its own tokenizer, so a piece that does not fit is halved, never truncated.
    """
    offsets = tokenizer.encode(text, add_special_tokens=False).offsets
    cuts = [0, *(start for start, _ in offsets[longest::longest]), len(text)]
    waiting = [text[start:end] for start, end in pairwise(cuts)][::-1]
    chunks = []
    while waiting:
        piece = waiting.pop().strip()
        if len(piece) > 1 and not fits(piece):
            middle = len(piece) // 2
            space = piece.rfind(" ", 1, middle + 1)
            cut = space if space > 0 else middle
            waiting += [piece[cut:], piece[:cut]]
        elif piece:
            chunks.append(piece)
    return chunks or [""]
