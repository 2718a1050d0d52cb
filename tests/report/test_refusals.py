import shutil
import sys

import pytest

import mati_db


def test_a_missing_extra_is_named(served, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly", None)
    with pytest.raises(mati_db.MatiError, match="`report` extra"):
        served.report(tmp_path / "report.html")


def test_an_unfitted_file_is_told_to_fit(loaded_path, tmp_path):
    with mati_db.connect(loaded_path, read_only=True) as db, pytest.raises(mati_db.MatiError, match="mati fit"):
        db.report(tmp_path / "report.html")


@pytest.mark.parametrize("user", ["nobody'; --", ""])
def test_an_unknown_user_leaves_the_old_page(served, tmp_path, user):
    target = tmp_path / "report.html"
    target.write_text("<html>old")
    with pytest.raises(mati_db.MatiError, match="has no check-in"):
        served.report(target, user=user)
    assert target.read_text() == "<html>old"


def test_the_database_is_never_the_target(fitted_path, tmp_path):
    path = shutil.copy(fitted_path, tmp_path / "city.html")
    (tmp_path / "link.html").symlink_to(path)
    with mati_db.connect(path) as db:
        for target in (path, tmp_path / "link.html"):
            with pytest.raises(mati_db.MatiError, match="Name another"):
                db.report(target)
    assert path.read_bytes() == fitted_path.read_bytes()


@pytest.mark.parametrize("name", ["notes.csv", "notes.html"])
def test_other_files_are_left_alone(served, tmp_path, name):
    (tmp_path / name).write_text("a,b")
    with pytest.raises(mati_db.MatiError, match="Name a"):
        served.report(tmp_path / name)
    assert (tmp_path / name).read_text() == "a,b"


def test_a_missing_folder_is_a_refusal(served, tmp_path):
    with pytest.raises(mati_db.MatiError, match="Check its folder"):
        served.report(tmp_path / "absent" / "report.html")


def test_an_old_page_is_replaced_whole(served, tmp_path):
    target = tmp_path / "report.html"
    target.write_text("<!DOCTYPE html>old")
    with target.open() as reader:
        assert served.report(target) == target
        assert reader.read() == "<!DOCTYPE html>old"
    assert target.read_text(encoding="utf-8").endswith("</html>")
    assert list(tmp_path.iterdir()) == [target]


def test_an_emptied_log_is_told_to_load(db, tmp_path):
    db.sql("delete from checkins", write=True)
    with pytest.raises(mati_db.MatiError, match="mati load"):
        db.report(tmp_path / "report.html")
