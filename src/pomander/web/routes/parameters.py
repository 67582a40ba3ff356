"""The bounds on the numbers that requests give."""

from typing import Annotated

from pydantic import Field

_LARGEST = 2**53  # What both SQLite and JavaScript hold exactly.

ItemId = Annotated[int, Field(ge=0, le=_LARGEST)]
Offset = Annotated[int, Field(ge=0, le=_LARGEST)]
Limit = Annotated[int, Field(ge=1, le=200)]
