import os
import sys
from pathlib import Path

import pytest

from pomander.formats.folders import FoundFile, Unreadable, walk

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs links and any file name")


def names(folder, kind=FoundFile, **options):
    found = (one for one in walk(folder, **options) if isinstance(one, kind))
    return [str(Path(one.path).relative_to(folder)) for one in found]


def test_clutter_is_left_out_and_odd_names_are_not(write, tmp_path):
    odd = ["-a\nb.jpg", "b [1] & 'c'.JPG", os.fsdecode(b"caf\xe9.jpg"), "sub/z.jpg"]
    for name in [*odd, ".hidden.jpg", "._b.jpg", ".git/a.jpg", "__MACOSX/a.jpg", "~$list.xlsx"]:
        write(name)
    os.mkfifo(tmp_path / "pipe.jpg")
    assert names(tmp_path) == odd


def test_links_are_followed_and_each_file_is_listed_once(write, tmp_path):
    for name in ("top/real/a.jpg", "drive/b.jpg", "beside.jpg"):
        write(name)
    top = tmp_path / "top"
    links = {
        "alias": "real",
        "a.jpg": "real/a.jpg",
        "real/loop": "..",
        "up": "..",
        "ext": "../drive",
    }
    for name, target in (links | {"self": "self", "unplugged": "../gone"}).items():
        (top / name).symlink_to(target)
    assert names(top) == ["real/a.jpg", "ext/b.jpg"]
    assert names(top, Unreadable) == ["self", "unplugged"]


def test_an_excluded_folder_is_left_out_under_any_name(write, tmp_path):
    write("a.jpg")
    write("collection/deep/b.jpg")
    (tmp_path / "alias").symlink_to("collection")
    (tmp_path / "inside").symlink_to("collection/deep")
    assert names(tmp_path, exclude=[tmp_path / "alias"]) == ["a.jpg"]


@pytest.mark.skipif(sys.platform == "linux" and os.geteuid() == 0, reason="root reads everything")
def test_an_unreadable_folder_among_good_ones(write, tmp_path):
    for name in ("a/1.jpg", "locked/2.jpg", "z/3.jpg"):
        write(name)
    (tmp_path / "locked").chmod(0)
    try:
        assert names(tmp_path) == ["a/1.jpg", "z/3.jpg"]
        assert Unreadable(str(tmp_path / "locked"), "permission denied.") in list(walk(tmp_path))
    finally:
        (tmp_path / "locked").chmod(0o700)
