"""Which column of a catalogue, or field of a manifest, says what."""

from collections.abc import Iterable

from pomander.formats.cells import header_key

# As `header_key` gives them, likeliest first.
_HEADERS = {
    "file": "file filename path filepath image imagefile imagefilename imagepath imagename picture "
    "document textfile dateiname datei bild fichier nomdufichier nomdefichier nomefile immagine "
    "datoteka imedatoteke slika bestand bestandsnaam afbeelding",
    "url": "imageurl imagelink imageuri pictureurl primaryimage fileurl documenturl downloadurl "
    "bildurl url link",
    "title": "title titel titre titolo naslov dctitle objecttitle worktitle",
    "creator": "artist author creator maker painter artistname authorname artistdisplayname "
    "dccreator artists authors kunstler autor verfasser maler urheber artiste auteur createur "
    "artista autore umetnik avtor kunstenaar vervaardiger",
    "year": "year yearcreated datecreated creationdate dateofcreation objectdate dating date dated "
    "dcdate jahr datierung entstehungszeit entstehungsjahr datum annee datation anno datazione "
    "data leto datacija jaar datering publicationyear publicationdate dateissued "
    "erscheinungsjahr published",
    "earliest": "earliestdate earliestyear earliest dateearliest begindate objectbegindate "
    "beginyear startdate startyear datestart yearstart datefrom yearfrom notbefore",
    "latest": "latestdate latestyear latest datelatest enddate objectenddate endyear dateend "
    "yearend dateto yearto notafter",
    "language": "language lang dclanguage sprache langue lingua jezik taal",
}
ROLES = {role: tuple(headers.split()) for role, headers in _HEADERS.items()}


def headers_for(role: str, headers: Iterable[str]) -> list[str]:
    """Those of `headers` that usually mean `role`, likeliest first."""
    rank = {key: n for n, key in enumerate(ROLES[role])}
    ranked = [(rank[key], header) for header in headers if (key := header_key(header)) in rank]
    return [header for _, header in sorted(ranked)]


def role_named(name: str) -> str | None:
    """The role that a user means by a name such as `artist` or `image`."""
    return next((role for role, keys in ROLES.items() if header_key(name) in keys), None)
