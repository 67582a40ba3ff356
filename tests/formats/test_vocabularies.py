import pytest

from pomander.errors import InputError
from pomander.formats.vocabularies import load_vocabulary
from pomander.records import Names, Source
from pomander.vocabulary import builtin_vocabulary

TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:example:> .
:1 a skos:Concept; skos:prefLabel "Flower"@en; skos:narrower :2; skos:broader :2 .
:2 a skos:Concept; skos:prefLabel "Corpse lily (plant)"@en-GB, "Riesenrafflesie"@de, "x"@ja;
   skos:altLabel "rafflesia"; skos:exactMatch <http://www.wikidata.org/entity/Q1> ."""
RDF_XML = """<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY my "urn:example:">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept rdf:about="&my;1"><prefLabel xml:lang="en">Flower</prefLabel></Concept>
<Concept rdf:about="&my;2"><prefLabel xml:lang="en">Corpse lily</prefLabel>
  <prefLabel xml:lang="de">Riesenrafflesie</prefLabel><altLabel>rafflesia</altLabel>
  <broader rdf:resource="&my;1"/><exactMatch rdf:resource="http://www.wikidata.org/entity/Q1"/>
</Concept></rdf:RDF>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "v.csv",
            "id,parent,en,de,wikidata\n"
            "corpse_lily,flower,Corpse lily | rafflesia,Riesenrafflesie,Q1",
        ),
        (
            "v.csv",
            "Mine;;\nName;Parent;German;Wikidata\nCorpse lily, rafflesia;Flower;Riesenrafflesie;Q1",
        ),
        (
            "v.csv",
            "id,parent_ids,label_en,synonyms_en,label_de,wikidata\n1,,Flower\n"
            "2,1,Corpse lily,rafflesia,Riesenrafflesie,http://www.wikidata.org/entity/Q1",
        ),
        ("v.ttl", TURTLE.replace("\n", "\r").replace("Corpse ", "Corpse\xa0")),
        ("v.rdf", RDF_XML),
    ],
    ids=["plain", "spreadsheet", "flat thesaurus", "turtle", "xml"],
)
def test_a_new_source_in_each_format(write, name, content):
    vocabulary = load_vocabulary([write(name, content)])
    names = {"en": Names(("Corpse lily", "rafflesia")), "de": Names(("Riesenrafflesie",))}
    assert vocabulary["corpse_lily"] == Source(
        "corpse_lily", "flower", "own", names, ("Corpse lily",), wikidata="Q1"
    )
    assert vocabulary["flower"] == builtin_vocabulary()["flower"]
    assert len(vocabulary) == len(builtin_vocabulary()) + 1


def test_an_id_is_enough_and_parents_may_come_later(write):
    content = (
        'id,parent,smell,prompts\nsea_fog,sea_air,parent,"fog, thick | a grey sea"\nsea_air,,,\n'
    )
    vocabulary = load_vocabulary([write("v.csv", content)])
    assert vocabulary.evoked("sea_fog") == ("sea_fog", "sea_air")
    assert vocabulary["sea_fog"].prompts == ("fog, thick", "a grey sea")
    assert vocabulary["sea_air"] == Source(
        "sea_air", names={"en": Names(("sea air",))}, prompts=("sea air",)
    )


def test_a_known_source_is_added_to(write):
    old = builtin_vocabulary()["rose"]
    new = load_vocabulary([write("v.csv", "id,en,related_en\nRose,cabbage-roose,roosy\n")])["rose"]
    assert new.names["en"].names == (*old.names["en"].names, "cabbage-roose")
    assert new.names["en"].related[-1] == "roosy"
    assert (new.parent, new.prompts, new.names["de"]) == (old.parent, old.prompts, old.names["de"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("v.csv", "id,parent\nfog,weathr\n", "line 2.*'weathr'"),
        ("v.csv", "id,parent\nflower,rose\n", "own ancestor"),
        ("v.csv", "id,smell\nfog,strong\n", "own, parent or none"),
        ("v.csv", "id,parent\n,flower\n", "needs an id or a name"),
        ("v.csv", "colour,shape\nred,round\n", "no column 'id'"),
        ("v.csv", "id,en\n", "no sources"),
        ("v.ttl", "this is not Turtle", "not valid Turtle"),
    ],
)
def test_mistakes_are_named(write, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        load_vocabulary([write(name, content)])


def test_a_real_thesaurus_leaves_the_built_in_tree_alone(shared):
    vocabulary = load_vocabulary([shared / "formats/odeuropa-olfactory-objects.ttl"])
    assert len(vocabulary) > len(builtin_vocabulary()) + 100
    assert all(vocabulary[source.id].parent == source.parent for source in builtin_vocabulary())
