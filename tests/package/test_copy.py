import json
import shutil
from datetime import date, timedelta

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


def built(name):
    """A site with the marks of a real one."""
    return {
        "fitscope.js": f'import "./assets/fitscope-{name}.js";\n',
        "fitscope.css": f"fitscope-fit {{ --release: {name} }}",
        "index.html": f'<script src="assets/fitscope-{name}.js"></script>',
        f"assets/fitscope-{name}.js": name,
    }


def let_days_pass(folder, days):
    record = json.loads((folder / RECORD).read_text())
    for file, since in record["retired"].items():
        record["retired"][file] = str(date.fromisoformat(since) - timedelta(days))
    (folder / RECORD).write_text(json.dumps(record))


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


def test_an_upgrade_keeps_the_last_release_for_a_year_and_tidies_only_its_own(copy, blog):
    theirs = {"post.html": "a post", "assets/theme.css": "a theme"}
    fill(blog, theirs)
    copy(FIRST)
    (blog / "index.html").write_bytes(b"tour 1\r\n")  # As git checks it out on Windows.
    assert copy(SECOND).returncode == 0
    for days, expected in [(0, FIRST | SECOND), (360, FIRST | SECOND), (10, SECOND)]:
        let_days_pass(blog, days)
        copy(SECOND)
        assert contents(blog) == theirs | expected


def test_a_release_that_comes_back_is_no_longer_due_to_go(copy, blog):
    for release in [FIRST, SECOND, FIRST]:
        copy(release)
    let_days_pass(blog, 400)
    copy(SECOND)
    assert contents(blog) == FIRST | SECOND


def test_a_folder_copied_by_hand_is_upgraded_and_an_edit_to_it_survives(copy, blog):
    edited = {"index.html": built("ONE")["index.html"] + "my edit"}
    fill(blog, built("ONE") | edited)
    assert "copied by hand" in copy(built("TWO")).stdout
    (backup,) = blog.glob(".fitscope-replaced-*")
    assert contents(backup).items() >= edited.items()
    shutil.rmtree(backup)
    assert contents(blog) == built("ONE") | built("TWO")

    fill(blog, built("THREE"))
    assert copy(built("FOUR")).returncode == 0
    assert contents(blog).items() >= built("FOUR").items()


def test_a_blogs_own_page_beside_a_copy_made_by_hand_is_not_taken_for_part_of_it(copy, blog):
    fill(blog, built("ONE") | {"index.html": '<script src="fitscope.js"></script>My home page'})
    assert_refused(copy, built("TWO"), blog, "index.html is not Fitscope's")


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
