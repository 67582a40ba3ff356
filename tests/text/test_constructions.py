"""Ordinary ways to say that a thing smells. Every sentence here was written for these tests."""

import pytest
from text.smelling import smelled

from pomander.vocabulary import builtin_vocabulary

# An animal is the hardest source to have called smelled, so each frame is tried on one.
HORSE_FRAMES = [
    ("en", "The horse lay there, and its smell filled the barn."),
    ("en", "The horses slept below, and the warm smell of those animals came up."),
    ("en", "The van had carried horses, and kept the smell of them."),
    ("en", "Do you not smell the horses?"),
    ("de", "Noch lange roch die ganze alte Vorstadt nach Pferden."),
    ("de", "Es riecht, wenn man es bricht, ganz nach Pferd."),
    ("de", "Eine Decke, die nach Staub und nach Pferd roch."),
    ("de", "Er trug einen nach Pferd riechenden Rock."),
    ("de", "Ein Pferde- und Biergeruch hing im Saal."),
    ("nl", "Nog lang rook de geheele stad naar paarden."),
    ("nl", "Een deken, die naar paard rook."),
    ("nl", "De gids stonk even erg als zijn paard."),
    ("fr", "Le cheval sent bon."),
    ("fr", "Le cheval sentait si mauvais qu'on le vendit."),
    ("fr", "Elle sentait de près le cheval."),
    ("fr", "La salle puait la bière aigre et le cheval mouillé."),
    ("fr", "La salle sentait la bière éventée, le cuir mouillé, le cheval."),
    ("it", "Il cavallo era là, e il suo odore empiva la stanza."),
    ("sl", "Po konjih je dišalo."),
    ("sl", "Suknja se je navzela konjskega duha."),
]


@pytest.mark.parametrize(("language", "text"), HORSE_FRAMES)
def test_a_source_is_found_in_any_word_order(text_reader, language, text):
    assert "horse" in smelled(text_reader, text, language)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "La rose sent bon.", {"rose"}),
        ("en", "A smell of incense and candles.", {"incense", "candle"}),
        ("en", "The dead horse stank.", {"carcass"}),
        ("en", "The bodies lay unburied, and stank.", {"corpse"}),
        ("it", "I corpi sepolti nelle chiese mandano un gran fetore.", {"corpse"}),
        ("en", "Her gown was drenched in scent.", {"perfume"}),
        ("it", "I Romani facevano grande uso di profumi.", {"perfume"}),
        ("en", "A sweet perfume filled the room.", set()),
        ("en", "The flowers shed their perfumes.", {"flower"}),
        ("fr", "Le vent portait des odeurs de foin.", {"hay"}),
        ("fr", "Le vent portait des parfums.", set()),
        ("en", "Why has the tulip no scent?", set()),
        ("de", "Ein bierartiger Geruch.", {"beer"}),
        ("de", "Es roch nach Talglichtern.", {"candle"}),
        ("de", "Der Gestank des Bieres.", {"beer"}),
        ("de", "Der Duft der Kirschbäume.", {"cherry"}),
        ("de", "Der Geruch ist oft beschrieben.", set()),
        ("de", "Es duftete nach Harz und Moos, ein Reh trat heraus.", {"resin", "moss"}),
        ("nl", "De rook steeg naar de bloemen.", set()),
        ("fr", "Il sent fort bien que le cheval boite.", set()),
        ("sl", "Klobaſe ſo sadiſhale.", {"sausage"}),
        ("sl", "Sivka je svoj duh dolgo ohranila.", {"lavender"}),
        ("sl", "Duh je voljan, ali meso je slabo.", set()),
        ("sl", "Nabrala je cvetke ne neprijetnega duha.", {"flower"}),
        ("fr", "Les lis sentent encore.", {"lily"}),
        ("fr", "Le corps sent sa faiblesse.", set()),
        ("fr", "Elle déteste les parfums.", {"perfume"}),
        ("fr", "Le jasmin exhale un parfum délicieux.", {"jasmine"}),
        ("fr", "Une fleur odorante, blanche comme lait.", {"flower"}),
        ("en", "A fragrant flower, yellow as the yolk of an egg.", {"flower"}),
        ("en", "He lay down to smoke his fragrant cigar.", {"cigar"}),
        ("de", "Der beißende Rauch seiner Lampe stank.", {"smoke", "oil_lamp"}),
        ("nl", "De geurige rook zijner sigaar.", {"smoke", "cigar"}),
        ("en", "The hills rose clear, and the hay smelt sweet.", {"hay"}),
        ("it", "Non ha odorato altro che gelsomini.", {"jasmine"}),
        ("en", "A residue of violet-like odour.", {"violet"}),
        ("de", "Rosen und Nelken duften.", {"rose", "carnation"}),
        ("de", "Es roch nach Zimt, Ingwer und Nelken.", {"cinnamon", "ginger", "clove"}),
        ("de", "Der Stiel ist hohl, das Fleisch von starkem Geruch.", set()),
        ("de", "Das Fleisch war von starkem Geruch.", {"meat"}),
        ("fr", "Une odeur de lauriers-roses.", {"oleander"}),
        ("en", "A smell of May lillies.", {"lily_of_the_valley"}),
        ("de", "Das Parfüm der Rosen erfüllte den Garten.", {"rose"}),
        ("en", "The perfumes of the garden came in at the window.", set()),
        ("en", "The perfumed blossoms fell.", {"flower"}),
        ("en", "Its perfume is very powerful.", set()),
        ("en", "She smelt of perfume.", {"perfume"}),
        ("it", "La notte era piena di profumi.", set()),
        ("de", "Ein Brandgeruch lag über dem Dorfe.", {"burning"}),
        ("fr", "Il y avait des herbes aromatiques.", {"herb"}),
        ("en", "The scent of her warm flesh maddened him.", set()),
        ("de", "Unser Fleisch stank.", {"meat"}),
        ("fr", "Une odeur de laict de chaux.", set()),
    ],
)
def test_finds_exactly_what_is_smelled(text_reader, language, text, expected):
    assert smelled(text_reader, text, language) == expected


@pytest.mark.parametrize(
    ("language", "heads"), [("de", ("geruch", "gestank")), ("nl", ("reuk", "lucht", "stank"))]
)
def test_a_name_and_a_smell_make_a_compound(text_reader, language, heads):
    """No chance word may hide the smell, as "klucht" could in "melklucht"."""
    vocabulary = builtin_vocabulary()
    sources = ("tobacco", "milk", "garlic", "peach", "fish", "bacon", "rose", "wine", "incense")
    for source in sources:
        for head in heads:
            word = vocabulary[source].label(language) + head
            assert source in smelled(text_reader, word, language), word
