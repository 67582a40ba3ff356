-- Format 1. Paths are text, or bytes where a file's name is not valid Unicode.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- What `index` was given.
CREATE TABLE inputs (location PRIMARY KEY) WITHOUT ROWID;

CREATE TABLE skipped (
    location NOT NULL, reason TEXT NOT NULL, failed INTEGER NOT NULL, origin NOT NULL
);
CREATE INDEX skipped_by_location ON skipped (location);

-- A picture or a document.
CREATE TABLE works (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    location NOT NULL UNIQUE,
    origin NOT NULL,
    size INTEGER,
    modified_ns INTEGER,
    digest TEXT NOT NULL,
    given TEXT NOT NULL,  -- What the catalogue or manifest says, as JSON.
    described_by,
    encoding TEXT,
    stated_language TEXT,
    read_by TEXT NOT NULL,
    title TEXT,
    creator TEXT,
    first_year INTEGER,
    last_year INTEGER,
    year_origin TEXT,
    extra TEXT,
    canvas TEXT,
    width INTEGER,
    height INTEGER,
    language TEXT,
    words INTEGER
);
CREATE INDEX works_by_digest ON works (digest);
CREATE INDEX documents ON works (kind, language, first_year, last_year, words)
    WHERE kind = 'document';

-- What a work is read again from when the vocabulary or a reader changes.
CREATE TABLE encodings (digest TEXT PRIMARY KEY, encoding BLOB NOT NULL);
CREATE TABLE texts (
    work INTEGER PRIMARY KEY REFERENCES works,
    description TEXT NOT NULL,
    pages TEXT NOT NULL,
    text TEXT NOT NULL
);

-- A picture or a passage, as the model read it. Ids are in shared links, so none is used twice.
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    work INTEGER NOT NULL REFERENCES works,
    key TEXT NOT NULL,  -- A digest of the picture's file or of the passage's text.
    findings TEXT NOT NULL,
    smell_score REAL,
    language TEXT,
    start INTEGER,
    page TEXT,
    text TEXT
);
CREATE INDEX items_by_work ON items (work);
CREATE INDEX items_by_key ON items (key);
CREATE TABLE vectors (item INTEGER PRIMARY KEY REFERENCES items, vector BLOB NOT NULL);
CREATE VIRTUAL TABLE wording USING fts5 (text);

-- Verdicts hang on content, not on items, so they outlive renames, re-reading and deletion.
-- `subject` is an item's key. `object` is a source, or for a pair the passage's key.
CREATE TABLE verdicts (
    id INTEGER PRIMARY KEY,
    subject TEXT NOT NULL,
    pair INTEGER NOT NULL,
    object TEXT NOT NULL,
    verdict TEXT NOT NULL,
    UNIQUE (subject, pair, object)
);
CREATE INDEX verdicts_by_object ON verdicts (object) WHERE pair;
CREATE TABLE judged_passages (
    key TEXT PRIMARY KEY, text TEXT NOT NULL, language TEXT NOT NULL, document TEXT NOT NULL
);

-- All below is derived from the above. An item has a tag for each of its sources, for each
-- source above those, and for ''. Tags repeat what searches filter on, so that none needs a join.
CREATE TABLE tags (
    item INTEGER NOT NULL,
    source TEXT NOT NULL,
    kind INTEGER NOT NULL,
    score INTEGER NOT NULL,
    language TEXT NOT NULL,
    tones INTEGER NOT NULL,
    first_year INTEGER NOT NULL,
    last_year INTEGER NOT NULL,
    evoked INTEGER NOT NULL,  -- The score for linking, where a rose is not just any flower.
    PRIMARY KEY (item, source)
) WITHOUT ROWID;
CREATE INDEX tags_by_score
    ON tags (source, kind, score DESC, item, language, tones, first_year, last_year, evoked);
CREATE INDEX tags_by_year
    ON tags (source, kind, first_year, item, score, language, tones, last_year, evoked);

-- How many tags there are of each sort. The score is rounded down to likely or not.
CREATE TABLE tallies (
    source TEXT NOT NULL,
    kind INTEGER NOT NULL,
    score INTEGER NOT NULL,
    language TEXT NOT NULL,
    tones INTEGER NOT NULL,
    first_year INTEGER NOT NULL,
    last_year INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (source, kind, score, language, tones, first_year, last_year)
) WITHOUT ROWID;

-- How many items are likely to have both sources. A source with itself gives its total.
CREATE TABLE companions (
    source TEXT NOT NULL,
    other TEXT NOT NULL,
    kind INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (source, other, kind)
) WITHOUT ROWID;
CREATE INDEX companions_by_other ON companions (other, source, kind, count);
