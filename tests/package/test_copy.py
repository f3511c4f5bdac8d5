import json
import shutil

import pytest

from support.installed import attempt, run

RECORD = ".fitscope-files.json"
FIRST = {"index.html": "tour 1\n", "assets/old.js": "old", "assets/same.js": "same"}
SECOND = {"index.html": "tour 2\n", "assets/new.js": "new", "assets/same.js": "same"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text("latin-1") for path in files}


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture
def blog(tmp_path):
    (tmp_path / "blog").mkdir()
    return tmp_path / "blog"


@pytest.fixture
def copy(package, tmp_path, blog):
    """Runs the real command, from a release whose site is these few files."""
    release = tmp_path / "release"
    shutil.copytree(package / "bin", release / "bin")
    shutil.copy(package / "package.json", release)

    def copy_release(files):
        shutil.rmtree(release / "dist", ignore_errors=True)
        fill(release / "dist", files)
        return attempt(tmp_path, release / "bin" / "fitscope.js", "copy", blog)

    return copy_release


def assert_refused(copy, files, folder, *reasons):
    before = contents(folder)
    finished = copy(files)
    assert finished.returncode == 1
    for reason in reasons:
        assert reason in finished.stderr
    assert contents(folder) == before


def test_the_whole_site_lands_directly_in_the_folder(package, blog):
    command = [package / "bin" / "fitscope.js", "copy", "static/fitscope"]
    run(blog, *command)
    assert contents(blog / "static" / "fitscope") == contents(package / "dist")
    assert "0 files written" in run(blog, *command)


def test_an_upgrade_replaces_and_tidies_only_its_own(copy, blog):
    theirs = {"post.html": "a post", "assets/theme.css": "a theme"}
    fill(blog, theirs)
    copy(FIRST)
    (blog / "index.html").write_bytes(b"tour 1\r\n")  # As git checks it out on Windows.
    assert copy(SECOND).returncode == 0
    assert contents(blog) == theirs | SECOND


def test_a_blogs_own_files_stop_the_copy_before_it_starts(copy, blog):
    fill(blog, {"index.html": "my home page", "assets": "a file"})
    assert_refused(copy, FIRST, blog, "index.html is not Fitscope's", "assets is not a folder")
    assert not (blog / RECORD).exists()


def test_an_edited_file_is_neither_replaced_nor_removed(copy, blog):
    copy(FIRST)
    fill(blog, {"index.html": "my tour", "assets/old.js": "my script"})
    assert_refused(copy, SECOND, blog, "index.html has been edited")
    (blog / "index.html").unlink()
    assert "old.js" in copy(SECOND).stdout
    assert contents(blog) == SECOND | {"assets/old.js": "my script"}


@pytest.mark.parametrize(
    ("link", "target"), [("assets", "."), ("index.html", "absent"), (RECORD, "kept")]
)
def test_nothing_is_written_through_a_link(copy, blog, tmp_path, link, target):
    elsewhere = tmp_path / "elsewhere"
    fill(elsewhere, {"kept": "mine"})
    (blog / link).symlink_to(elsewhere / target)
    assert_refused(copy, FIRST, elsewhere, f"{link} is a symbolic link")


def test_a_record_cannot_name_a_file_outside_the_folder(copy, blog, tmp_path):
    copy(FIRST)
    record = json.loads((blog / RECORD).read_text())
    record["files"]["../outside.js"] = record["files"]["assets/old.js"]
    fill(tmp_path, {"outside.js": "old", f"blog/{RECORD}": json.dumps(record)})
    assert_refused(copy, SECOND, blog, "is damaged")
    assert (tmp_path / "outside.js").exists()
