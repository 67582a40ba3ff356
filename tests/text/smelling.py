"""What a reader takes to be smelled in a text."""


def smelled(reader, text, language=None):
    return {m.source for m in reader.read(text, language).mentions if m.smelled}
