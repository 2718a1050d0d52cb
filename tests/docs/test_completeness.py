"""Whatever is public is in the manual."""

import re
from pathlib import Path

import typer

import mati_db
from mati_db.cli import app
from mati_db.operations import Job
from mati_db.settings import Settings

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def missing(names, *pages):
    """The names that no code span or block of these pages holds as a word."""
    text = "".join((ROOT / "docs" / page).read_text() for page in pages)
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    assert len(names)
    return sorted(name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", code))


def test_every_command_and_option_is_documented():
    commands = typer.main.get_command(app).commands
    assert missing([f"mati {name}" for name in commands], "python.md") == []
    spellings = [param.opts for command in commands.values() for param in command.params if param.opts[0][0] == "-"]
    pages = [page.name for page in PAGES[1:]]
    assert [names for names in spellings if len(missing(names, *pages)) == len(names)] == []


def test_every_method_and_error_is_documented():
    methods = [name for name in vars(mati_db.Database) if not name.startswith("_")]
    assert missing([*methods, *(name for name in mati_db.__all__ if name.endswith("Error"))], "python.md") == []


def test_every_setting_and_job_key_is_documented():
    assert missing(Settings.model_fields, "settings.md") == []
    assert missing(Job.model_fields, "operations.md") == []


def test_every_signal_is_documented(served):
    assert (
        missing(
            served.sql("select signal from ranker_weights union select signal from visit_weights").signal, "model.md"
        )
        == []
    )


def test_every_relation_and_column_is_documented_and_has_a_comment(served):
    relations = served.sql(
        """
        from (
            select database_name, schema_name, table_name as name, comment from duckdb_tables()
            union all select database_name, schema_name, view_name, comment from duckdb_views()
            union all select database_name, schema_name, function_name, comment from duckdb_functions()
            where function_type = 'table_macro'
        )
        where database_name = current_database() and schema_name = 'main'
        """
    )
    assert missing(relations.name, "sql.md") == []
    assert relations.name[relations.comment.isna()].tolist() == []
    columns = served.sql("from duckdb_columns() where database_name = current_database() and schema_name = 'main'")
    assert missing(set(columns.column_name[columns.table_name != "evaluations"]), "sql.md") == []


def test_links_between_pages_and_files_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            linked = page.parent / target if target else page
            assert linked.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
