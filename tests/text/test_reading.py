"""What the reader finds in a passage. Every sentence here was written for these tests."""

import unicodedata

import pytest
from text.smelling import smelled

from pomander.records import LIKELY


def mention(reader, text, source, language=None):
    return next(m for m in reader.read(text, language).mentions if m.source == source)


@pytest.mark.parametrize(
    ("language", "text", "source", "words"),
    [
        ("nl", "Er hing een vischlucht in de straat.", "fish", "vischlucht"),
        ("en", "The whole yard reeked of HORSES.", "horse", "HORSES"),
        ("en", "His vrine did stinke most vilely.", "urine", "vrine"),
        ("en", "It hath the fmell of rofes.", "rose", "rofes"),
        ("en", "It smelt of rancid Oyl.", "oil", "Oyl"),
        ("en", "A smell of lilies of the valley.", "lily_of_the_valley", "lilies of the valley"),
        ("en", "There was a smell of tobacco-smoke.", "smoke", "tobacco-smoke"),
        ("en", "A smell of straw\xadberries.", "strawberry", "straw\xadberries"),
        ("de", "Das Kleid roch ſuͤß nach Ro- ſen.", "rose", "Ro- ſen"),
        ("de", "Es ſtanck nach Knob-\r\n  lauch.", "garlic", "Knob-\r\n  lauch"),
        ("de", "Ein Nelkengeruch zog herein.", "carnation", "Nelkengeruch"),
        ("de", "Sie duftete nach Roſenwaſſer.", "rose_water", "Roſenwaſſer"),
        ("de", "Es riecht nach Aepffeln.", "apple", "Aepffeln"),
        ("de", "Ein Duft von Veilchen- und Rosenöl.", "violet", "Veilchen"),
        ("fr", "L'écurie sentait fort le cheval.", "horse", "cheval"),
        ("fr", "Vne odeur d'œillets remplissoit l'air.", "carnation", "œillets"),
        ("fr", "L'odenr du tabac montait.", "tobacco", "tabac"),
        ("it", "La camera sapeva di tabacco.", "tobacco", "tabacco"),
        ("it", "Un odore di fiori d'arancio.", "orange_blossom", "fiori d'arancio"),
        ("nl", "De kamer stonk naar tabaksrook.", "tobacco", "tabaksrook"),
        ("nl", "Den soeten reuck van wyn.", "wine", "wyn"),
        ("nl", "De zolder rook heerlijk naar kaneel en koffie.", "coffee", "koffie"),
        ("sl", "Smerdi kakor zhervivo meſo.", "meat", "meſo"),
        ("sl", "Dišalo je po španskem bezgu.", "lilac", "španskem bezgu"),
        ("sl", "Dišalo mu je po kavi.", "coffee", "kavi"),
        ("fr", "Une odeur de musc & de jasmin.", "jasmine", "jasmin"),
        ("nl", "Een zware walm van tabak vervulde de kamer.", "tobacco", "tabak"),
        ("en", "The foul exhalations of the dunghill filled the air.", "manure", "dunghill"),
        ("nl", "De rozen, die wy plukten, gaven een zoeten reuk van zich.", "rose", "rozen"),
        ("sl", "V sobi je dišalo po vrtnicah.", "rose", "vrtnicah"),
        ("en", "The passage smelt of boiled fowl.", "meat", "boiled fowl"),
        ("it", "Un odore di agnello arrostito.", "roast", "agnello arrostito"),
        ("sl", "Smrad mrtvih konj se je širil.", "carcass", "mrtvih konj"),
        ("nl", "De stank der dooden was groot.", "corpse", "der dooden"),
        ("fr", "On lui versa des parfums sur la tête.", "perfume", "parfums"),
        ("en", "They burned perfumes in the chamber.", "incense", "burned perfumes"),
        ("nl", "Een vieze tabakswalm hing in de kamer.", "tobacco", "tabakswalm"),
    ],
)
def test_finds_a_source_in_the_words_as_given(text_reader, language, text, source, words):
    found = mention(text_reader, text, source, language)
    assert found.smelled
    assert text[found.start : found.end] == found.words == words


def test_decomposed_accents_read_as_composed_ones(text_reader):
    text = "Une odeur de café et de thé."
    decomposed = unicodedata.normalize("NFD", text)
    assert smelled(text_reader, decomposed) == smelled(text_reader, text) == {"coffee", "tea"}
    found = mention(text_reader, decomposed, "tea")
    assert decomposed[found.start : found.end] == "the\u0301"


@pytest.mark.parametrize(
    ("language", "text", "wrong"),
    [
        ("fr", "Les baies, noires ou violettes, ont une odeur forte.", "violet"),
        ("de", "Die Tulpe hat keinen sonderlichen Geruch.", "tulip"),
        ("en", "The tulip has no particular scent.", "tulip"),
        ("en", "The sun rose on a smell of hay.", "rose"),
        ("en", "A stench rose from the ditch.", "rose"),
        ("en", "Flowers of sulphur give a choking smell.", "flower"),
        ("en", "The perfume of the roses filled the room.", "perfume"),
        ("en", "The violet sky was full of the scent of jasmine.", "violet"),
        ("en", "After some hours it smelt of nothing else.", "flower"),
        ("de", "Der Gebrauch dieser Salbe macht einen Gestank.", "smoke"),
        ("de", "Sein Ei- genthum stank.", "egg"),
        ("de", "Ihr rosenrotes Tuch roch nach Kampfer.", "rose"),
        ("fr", "La rosée avait une odeur fraîche.", "rose"),
        ("fr", "Le parfum des lilas entrait.", "perfume"),
        ("sl", "Zjutraj je dišala rosa.", "rose"),
        ("en", "Mrs. Bull smelt it at once.", "cattle"),
        ("de", "Herr Fuchs stank.", "fox"),
        ("en", "The smell made Rose feel faint.", "rose"),
        ("en", "Sweet odours refresh the spirits.", "spirits"),
        ("fr", "Le poète puait.", "flatulence"),
        ("nl", "Het huis rook naar rozen.", "smoke"),
        ("en", "Lily said that the smell was horrid.", "lily"),
        ("fr", "Marguerite respirait cette odeur.", "daisy"),
        ("en", "The people of Swan-lane complain of foul smells.", "swan"),
        ("en", "The fumes of the acid have a pungent smell.", "smoke"),
        ("de", "Die Blätter sind dick, rauch und eines starcken Geruchs.", "smoke"),
        ("en", "The rose pours its perfume on the air.", "perfume"),
    ],
)
def test_false_friends_are_not_smelled(text_reader, language, text, wrong):
    assert wrong not in smelled(text_reader, text, language)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He sold his horse and bought some roses.", set()),
        ("The room smelled of tobacco, while a horse stood outside.", {"tobacco"}),
        ("The room smelled of tobacco, and a horse stood outside.", {"tobacco"}),
        ("She rode her horse to town. The air smelled of roses.", {"rose"}),
        ("The tulip has no scent, but the rose smells sweet.", {"rose"}),
        ("The odourless tulips stood beside the fragrant roses.", {"rose"}),
        ("It did not smell of tobacco.", set()),
        ("It smelled of nothing but tobacco.", {"tobacco"}),
        ("A smell of musk, lemons and garlic.", {"musk", "lemon", "garlic"}),
        ("Die Tulpe ist geruchlos.", set()),
        ("Die Tulpe riecht gar nicht.", set()),
        ("Die Tulpe riecht nicht übel.", {"tulip"}),
        ("The dog sniffed the roses.", {"rose"}),
        ("She sniffed at the horse.", {"horse"}),
        ("The dog stank.", {"dog"}),
        ("The cat smelt the fish.", {"fish"}),
        ("The birds sang and the air was full of fragrance.", set()),
        ("The smell was so bad that the cattle would not drink.", set()),
        ("A strong odour came from the sheep.", {"sheep"}),
        ("The goat, which was old and lame, smelt abominably.", {"goat"}),
        ("Nobody could bear the stench which the pigs give off.", {"pig"}),
        ("De hond rook de worst.", {"sausage"}),
        ("Il avait le nez rouge et aimait le vin.", set()),
        ("She breathed a sigh and picked an apple.", set()),
        ("The coffee had no smell at all.", set()),
        ("Cette rose n'a point d'odeur.", set()),
        ("L'odorat du chien est très fin.", set()),
        ("La tulipe est sans odeur.", set()),
        ("He smelt not of tobacco but of lavender.", {"lavender"}),
        ("The ditch stank of dead dogs and cats.", {"carcass"}),
        ("The scent of flowers and the song of birds filled the air.", {"flower"}),
        ("L'odeur des roses et la lueur des cierges l'enivraient.", {"rose"}),
        ("It has the smell of camphor and the taste of apples.", {"camphor"}),
        ("It has the smell and taste of apples.", {"apple"}),
        ("The cows were feeding on the fragrant hay.", {"hay"}),
        ("Les vaches mangeaient le foin odorant.", {"hay"}),
        ("She cut the bread and the smell of coffee filled the kitchen.", {"coffee"}),
        ("The room was full of tobacco and the smell of stale beer.", {"tobacco", "beer"}),
        ("This wine has a scent of violets.", {"wine", "violet"}),
        ("The swelling was the size of an apple, and had a fetid smell.", set()),
        ("The liquid is white as milk and has a strong smell.", set()),
        ("In smell and colour it is like a rose.", {"rose"}),
        ("The keen scent of the hound soon found him.", set()),
        ("The odour attracts birds from afar.", set()),
        ("Der Geruch nasser Hunde war überall.", {"dog"}),
        ("The scent of jasmine flowers filled the room.", {"jasmine"}),
        ("Un bouquet de violettes embaumait la chambre.", {"violet"}),
        ("Men gebruikt den geur van Jasmyn-bloessem.", {"jasmine"}),
        ("The rose is a fragrant flower.", {"rose"}),
        ("Coffee is an aromatic stimulant.", {"coffee"}),
        ("Pigs are kept in the yard, and the smell is most offensive.", {"pig"}),
        ("Elle ne sent que le tabac.", {"tobacco"}),
        ("The scent of roses and other flowers.", {"rose", "flower"}),
        ("When thrown upon the fire it gives out an agreeable smell.", set()),
        ("It has a peculiar odour, and is soluble in water, alcohol and ether.", set()),
        ("After tea a strange smell was noticed.", set()),
        ("After dinner, tobacco scented the room.", {"tobacco"}),
        ("He lit a candle and noticed a smell.", set()),
        ("The stench was so thick that the candle went out.", set()),
        ("Cela ressemble à une pomme et a une odeur forte.", set()),
        ("Er ist einem Apfel gleich und hat einen starken Geruch.", set()),
        ("La tulipe manque de parfum.", set()),
    ],
)
def test_tells_what_is_smelled_from_what_is_mentioned(text_reader, text, expected):
    assert text_reader.read(text).mentions
    assert smelled(text_reader, text) == expected


def test_grammar_makes_a_source_surer_than_nearness_does(text_reader):
    texts = ("The wine smelt sour.", "The wine, which he had left open for days, smelt sour.")
    tied, near = (mention(text_reader, text, "wine").score for text in texts)
    assert tied > 0.9 > near > LIKELY


def test_sure_sources_keep_their_order_below_the_passage_score(text_reader):
    reading = text_reader.read("A smell of roses, lemons and garlic.")
    scores = [each.score for each in reading.mentions]
    assert len(set(scores)) == 3
    assert max(scores) <= reading.smell_score


@pytest.mark.parametrize(
    ("text", "source", "qualities", "tone"),
    [
        ("They threw out the stinking fish.", "fish", ("stinking",), "foul"),
        ("A sweet smell of roses and a foul stench of dung.", "rose", ("sweet",), "pleasant"),
        ("A sweet smell of roses and a foul stench of dung.", "dung", ("foul",), "foul"),
        ("The room reeked of tobacco.", "tobacco", (), "foul"),
        ("There was a strong smell of coffee.", "coffee", ("strong",), "unstated"),
        ("Der Käse riecht nicht unangenehm.", "cheese", ("nicht unangenehm",), "pleasant"),
        ("He bought some good wine.", "wine", (), "unstated"),
    ],
)
def test_mentions_keep_their_qualities_and_tone(text_reader, text, source, qualities, tone):
    found = mention(text_reader, text, source)
    assert (found.qualities, found.tone) == (qualities, tone)


@pytest.mark.parametrize(
    ("smell", "ordinary"),
    [
        ("What a stench there was in that place!", "He blew his nose and left the place."),
        ("Es duftete im ganzen Hause.", "Das Gerücht lief durch das ganze Haus."),
        ("Ça sent bon dans la maison.", "Il se sentait seul dans la maison."),
        ("Che puzza in questa casa!", "Sapeva di essere in ritardo."),
        ("Kako lepo diši v hiši!", "Kako lepo je v hiši!"),
        ("Kako smrdi ta hiša!", "Solnčni žarki so sijali v hišo."),
        ("Wat stinkt het in dit huis!", "De rook steeg boven het huis."),
    ],
)
def test_tells_a_smell_passage_from_an_ordinary_sentence(text_reader, smell, ordinary):
    assert text_reader.read(smell).smell_score >= LIKELY > text_reader.read(ordinary).smell_score


def test_a_title_keeps_its_doubtful_names(text_reader):
    reading = text_reader.read("Still life with lemons and a pipe", "en")
    assert {m.source for m in reading.mentions} == {"lemon", "pipe"}


def test_finds_a_smell_at_the_very_end_of_a_very_long_passage(text_reader):
    text = "They walked on and on and said very little. " * 20_000 + "It stank of herring"
    found = mention(text_reader, text, "herring")
    assert found.smelled
    assert found.end == len(text)


@pytest.mark.parametrize("text", ["", " \n", "1660", "?!", "\0", "-" * 5000, "a" * 100_000])
def test_a_text_without_words_has_no_smell(text_reader, text):
    reading = text_reader.read(text)
    assert not reading.mentions
    assert reading.smell_score < LIKELY
