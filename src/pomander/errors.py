"""The failures that a user can cause or mend. Each message names the cause and, if any, the fix."""


class PomanderError(Exception):
    """Anything that Pomander reports without a traceback."""


class InputError(PomanderError):
    """A file, URL, text or option cannot be used."""


class UnsupportedLanguageError(InputError):
    """A text is in a language that Pomander does not read."""


class OutputError(PomanderError):
    """A result cannot be written."""


class ModelError(PomanderError):
    """A model cannot be fetched, built or run."""


class CollectionError(PomanderError):
    """A collection cannot be opened or changed."""
