import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest
import sqlalchemy as sa

import mati_db
from mati_db import model
from mati_db.operations import Job, jobs

ROOT = Path(__file__).parents[2]
SOURCE = 'sources = [{path = "in*.csv"}]\n'


def recorded(db):
    return json.loads(db.sql("from runs where kind = 'recompute' order by run_id desc").details[0])


def fits(db):
    return len(db.sql("from runs where kind = 'fit'"))


def test_the_example_for_cron(tmp_path, hamlet):
    for name in ("recompute", "job.toml"):
        shutil.copy(ROOT / "scripts" / name, tmp_path)
    (tmp_path / "incoming").mkdir()
    hamlet.to_csv(tmp_path / "incoming" / "checkins-1.csv", index=False)
    environment = {**os.environ, "MATI": str(Path(sys.executable).with_name("mati"))}
    for _ in range(2):
        done = subprocess.run([tmp_path / "recompute", tmp_path / "city.duckdb"], env=environment, capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    first, second = map(json.loads, (tmp_path / "city.duckdb.log").read_text().splitlines())
    assert (first["action"], first["added"], second["action"], second["added"]) == ("fit", len(hamlet), "none", 0)
    assert "private" in second["notice"]
    assert len(duckdb.read_parquet(str(tmp_path / "recommendations.parquet"))) == second["exports"][0]["rows"] > 0
    with mati_db.connect(tmp_path / "city.duckdb") as db:
        assert (fits(db), recorded(db)) == (1, second)


def test_a_late_row_is_refreshed_and_many_are_refitted(small, job, visits, tmp_path):
    assert job()["reason"] == "nothing is new"
    visits(("late", "0"), at="2019-01-01T12:00:00Z").to_csv(tmp_path / "in1.csv", index=False)
    assert job().items() >= {"action": "refresh", "added": 1, "refreshed_users": 1}.items()
    assert (job()["action"], fits(small)) == ("none", 1)
    visits(*[(f"new{number}", "0") for number in range(13)]).to_csv(tmp_path / "in2.csv", index=False)
    assert job().items() >= {"action": "fit", "added": 13, "reason": "the log grew by refit_after_share"}.items()
    assert (fits(small), small.status()["slabs"]) == (2, 2)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('mode = "fit"', "mode is fit"),
        ("refit_after_days = 0", "the model is older than refit_after_days"),
        ('mode = "refresh"\nrefit_after_days = 0', "users have new check-ins"),
        ("settings = {neighbours = 5}", "the settings changed"),
    ],
)
def test_rows_loaded_by_other_means_count_too(small, job, visits, text, reason):
    small.load_checkins(visits(("new", "0")))
    assert job(text)["reason"] == reason
    assert job(text)["action"] == "none"


def test_a_server_as_source_and_target(small, job, url, ask, monkeypatch, tmp_path):
    ask("create table visits as select 'new' as user_id, 0 as poi_id, 1727784000 as checked_in_at")
    monkeypatch.setenv("APP_URL", url)
    text = f'sources = [{{url_env = "APP_URL", query = "select * from visits"}}]\nexports = [{{url = "{url}", n = 1}}]'
    summary = job(text)
    assert (summary["added"], ask("select count(*) from recommendations")) == (1, [(13,)])
    with pytest.raises(mati_db.InputError) as refusal:
        job(text.replace("from visits", "from absent"))
    assert recorded(small)["status"] == refusal.value.summary["status"] == "failed"
    if password := sa.make_url(url).password:
        assert (
            f":{password}@"
            not in f"{summary} {refusal.value} {refusal.value.summary} {small.sql('from runs').to_csv()}"
        )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [("update _fit.pool set mati_plus = 'nan'", "finite"), ("update _fit.crowd set share = 2 * share", "sum to one")],
)
def test_an_unsound_model_is_not_served_but_its_rows_are_kept(small, job, visits, tmp_path, monkeypatch, damage, cause):
    def damaged(con, *arguments, fit=model.fit):
        report = fit(con, *arguments)
        con.execute(damage)
        return report

    monkeypatch.setattr(model, "fit", damaged)
    before = small.recommend("007")
    visits(("new", "0")).to_csv(tmp_path / "in.csv", index=False)
    with pytest.raises(mati_db.AuditError, match=cause):
        job(f'{SOURCE}mode = "fit"\nexports = [{{path = "out.csv"}}]')
    assert small.recommend("007").equals(before)
    assert (fits(small), small.status()["users_to_refresh"], (tmp_path / "out.csv").exists()) == (1, 1, False)
    assert recorded(small).items() >= {"status": "failed", "added": 1}.items()
    assert job()["action"] == "refresh"


def test_a_collapse_in_accuracy_on_the_same_split_is_not_served(small, job, visits, tmp_path, monkeypatch):
    def report_f1(validation, f1):
        report = mati_db.FitReport(200, 12, 30, 2, None, 0, None, 0, 0, 0, None, {}, [])
        monkeypatch.setattr(model, "fit", lambda *_: replace(report, validation=validation, validation_f1=f1))

    report_f1("paper", 0.2)
    small.fit()
    visits(("new", "0")).to_csv(tmp_path / "in.csv", index=False)
    report_f1("paper", 0.09)
    with pytest.raises(mati_db.AuditError, match=r"0\.0900, below 0\.1000"):
        job(f'{SOURCE}mode = "fit"')
    assert (small.status()["validation_f1"], small.status()["checkins_since_fit"]) == (0.2, 1)
    report_f1("future", 0.09)
    assert job(f'{SOURCE}mode = "fit"')["validation_f1"] == 0.09


def test_a_refused_source_leaves_none_of_its_text_in_runs(small, job, tmp_path):
    (tmp_path / "in.csv").write_text("somebody,something\nsomeone,else\n")
    with pytest.raises(mati_db.InputError):
        job()
    assert recorded(small)["status"] == "failed"
    assert "some" not in small.sql("from runs").to_csv()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("refit_after_day = 1", "Did you mean refit_after_days"),
        ("mode = ", "not valid TOML"),
        ("settings = {neighbors = 1}", "neighbours"),
        ('sources = [{url_env = "MATI_UNSET"}]', "not set"),
        ('sources = [{path = "a.csv", url = "nosuch://ann:hunter2@/db"}]', "one of"),
        ('sources = [{path = "nosuch://ann:hunter2@/db"}]', "name it url"),
        ('sources = [{path = "absent.csv"}]', "absent.csv"),
        ('exports = [{path = ""}]', "path"),
        ('exports = [{url = "nosuch://ann:hunter2@/db"}]', "does not know"),
        ('sources = [{path = "a.csv"}]\nexports = [{path = "./a.csv"}]', "would replace a source"),
    ],
)
def test_a_mistake_in_the_job_is_named_without_its_password(small, job, text, cause):
    with pytest.raises(mati_db.MatiError, match=cause) as refusal:
        job(text)
    assert "hunter2" not in f"{refusal.value} {refusal.value.summary} {small.sql('from runs').to_csv()}"


def test_the_manual_has_every_key():
    manual = (ROOT / "docs" / "operations.md").read_text()
    keys = {*Job.model_fields, *jobs.JobSource.model_fields, *jobs.JobExport.model_fields}
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_patterns_that_match_nothing_are_named_and_make_no_database(tmp_path, own_path):
    (job := tmp_path / "typo.toml").write_text('[[sources]]\npath = "chekins*.csv"')
    with pytest.raises(mati_db.SettingsError, match="No file matches chekins"):
        mati_db.connect(tmp_path / "new.duckdb", create=False).recompute(job)
    assert not (tmp_path / "new.duckdb").exists()
    assert mati_db.connect(own_path).recompute(job)["unmatched"] == ["chekins*.csv"]
