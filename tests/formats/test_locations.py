import pytest

from pomander.errors import InputError
from pomander.formats.locations import Locator


@pytest.mark.parametrize(
    "reference",
    [
        "scans/Café 1.jpg",
        ' "scans\\Café 1.jpg" ',
        ".\\SCANS\\cafe\u0301 1.JPG",
        "../{folder}/scans/Café 1.jpg",
        "C:\\Users\\someone\\scans\\Café 1.jpg",
        "{path}",
        "{uri}",
    ],
)
def test_a_path_as_any_system_writes_it(write, tmp_path, reference):
    path = write("scans/Café 1.jpg")
    reference = reference.format(folder=tmp_path.name, path=path, uri=path.as_uri())
    assert Locator(tmp_path).locate(reference).samefile(path)


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("gone.jpg", "gone.jpg: there is no such file"),
        ("x" * 5000, "no such file"),
        ("a\0b.jpg", "no such file"),
        (" ", "No picture"),
        ("ftp://example.invalid/a.jpg", "must start with http"),
    ],
    ids=range(5),
)
def test_what_is_not_there(tmp_path, reference, cause):
    with pytest.raises(InputError, match=cause):
        Locator(tmp_path).locate(reference)


def test_results_keep_their_order(server, write, tmp_path, jpeg):
    url, path = server.url("/a.jpg", body := jpeg()), write("b.jpg")
    found = list(Locator(tmp_path).locate_all([url, "gone.jpg", "b.jpg", server.url("/x"), url]))
    assert (found[0].read_bytes(), found[2], found[4]) == (body, path, found[0])
    assert [type(found[n]) for n in (1, 3)] == [InputError] * 2
    assert len(server.requests) == 2


def test_the_images_folder_comes_first(server, write, tmp_path):
    stored = write("store/deep/Still life.jpg")
    write("Still life.jpg")
    locator = Locator(tmp_path, tmp_path / "store")
    assert locator.locate(server.url("/thumb/Still%20life.jpg?w=600")) == stored
    assert locator.locate("Still life.jpg") == stored
    assert not server.requests


def test_one_stored_file_never_stands_for_two_pictures(server, write, tmp_path, jpeg):
    write("store/1.jpg")
    write("store/default.jpg")
    bodies = {name: jpeg() for name in ("/a/1.jpg", "/b/1.jpg", "/c/full/max/0/default.jpg")}
    urls = [server.url(name, body) for name, body in bodies.items()]
    found = Locator(tmp_path, tmp_path / "store").locate_all(urls)
    assert [path.read_bytes() for path in found] == list(bodies.values())


def test_urls_that_differ_only_in_their_query_are_not_merged(server, write, tmp_path, jpeg):
    write("store/get.jpg")
    bodies = [jpeg("red"), jpeg("blue")]
    urls = [server.url(f"/get.jpg?id={n}", body) for n, body in enumerate(bodies)]
    found = Locator(tmp_path, tmp_path / "store").locate_all(urls)
    assert [path.read_bytes() for path in found] == bodies


def test_folders_tell_equal_names_apart(write, tmp_path):
    first, second = write("store/a/1.jpg"), write("store/b/1.jpg")
    locator = Locator(tmp_path, tmp_path / "store")
    assert list(locator.locate_all(["x/a/1.jpg", "x/b/1.jpg"])) == [first, second]
    with pytest.raises(InputError, match="does not single out"):
        locator.locate("1.jpg")


def test_a_missing_images_folder(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        Locator(tmp_path, tmp_path / "nowhere")
