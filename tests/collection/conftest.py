import shutil

import pytest
from PIL import Image

from pomander.collection import Collection
from pomander.encoders.pictures import PictureEncoder

BOOKS = {
    "tavern_1650.txt": (
        "The door was shut and the night was long. "
        "The sweet smell of tobacco filled the whole room. "
        "Nobody spoke of the war or of the weather that day.\n\n"
        "\fWe walked home by the river and talked until late. "
        "A delicious smell of coffee came from the kitchen of the old house.\n\n"
        "It was then that the bell rang. The horse stood by the gate and waited for its master.\n"
    ),
    "pamphlet_1780.txt": "His clothes had the foul stench of tobacco, which nobody could bear.\n",
    "écurie_1820.txt": "Toute la cour était remplie d'une forte odeur de cheval et de fumier.\n",
    "garten.txt": "Der ganze Garten war erfüllt von dem lieblichen Duft der Rosen.\n",
}
CATALOGUE = (
    "file,title,artist,year,Inventory\n"
    "coffee.jpg,=A cup,Unknown painter,c. 1900,SK-1\n"
    "cat.jpg,A cat,,,SK-2\n"
    "tavern_1650.txt,Tavern Tales,A Traveller,1651,B-7\n"
)


@pytest.fixture(scope="session")
def master(tmp_path_factory, image_reader, coffee, cat):
    """Two pictures, four books and a catalogue. Encoding them here fills the cache for all."""
    folder = tmp_path_factory.mktemp("master")
    for name in ("pictures", "books"):
        (folder / name).mkdir()
    for picture in (coffee, cat):
        shutil.copy(picture, folder / "pictures")
    for name, text in BOOKS.items():
        (folder / "books" / name).write_bytes(text.encode())
    (folder / "catalogue.csv").write_text(CATALOGUE, encoding="utf-8")
    Image.open(cat).transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(folder / "mirrored.jpg")
    list(image_reader.encode_all(folder.rglob("*.jpg")))
    return folder


@pytest.fixture
def shelf(master, tmp_path):
    return shutil.copytree(master, tmp_path / "my shelf")


@pytest.fixture
def inputs(shelf):
    return [shelf / "pictures", shelf / "books", shelf / "catalogue.csv"]


@pytest.fixture
def collection(inputs, tmp_path):
    """A collection that a test may change."""
    collection = Collection(tmp_path / "Sammlung für #1?")
    collection.index(inputs)
    return collection


@pytest.fixture(scope="session")
def library(master, tmp_path_factory):
    """The same for tests that only read."""
    collection = Collection(tmp_path_factory.mktemp("library"))
    collection.index([master / "pictures", master / "books", master / "catalogue.csv"])
    return collection


@pytest.fixture
def encoded(monkeypatch):
    """The names of the files that are handed to the encoder from now on."""
    names, encode_all = [], PictureEncoder.encode_all

    def watching(self, paths, **options):
        return encode_all(self, (names.append(path.name) or path for path in paths), **options)

    monkeypatch.setattr(PictureEncoder, "encode_all", watching)
    return names
