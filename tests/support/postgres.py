"""Real PostgreSQL servers for the tests, and empty databases on them."""

import re
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
from paths import ROOT

IS_INSTALLED = bool(shutil.which("pg_ctl") or list(Path("/usr/lib").glob("postgresql/*/bin")))


class Server:
    """It has a folder of its own, since its user may not be able to reach those of pytest."""

    def __enter__(self):
        self.folder = tempfile.mkdtemp()
        self.url = self.control("start")
        return self

    def __exit__(self, *_):
        self.control("crash")
        shutil.rmtree(self.folder)

    def control(self, command):
        words = [ROOT / "scripts/postgres", command, self.folder]
        return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout.strip()


def new_database(url):
    """Gives the URL of an empty database on the same server."""
    name = f"hub{uuid.uuid4().hex}"
    sql(url, f"CREATE DATABASE {name}")
    return url.replace("/postgres?", f"/{name}?")


def sql(url, statement):
    with psycopg.connect(url, autocommit=True, options="-c search_path=crystal_hub") as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []


def rows_by_table(url):
    """All that the hub has stored there, as text."""
    names = sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'crystal_hub'")
    return {name: str(sql(url, f"SELECT t::text FROM {name} t")) for (name,) in names}


def dump(url):
    """As plain statements, without those of `psql` and of one version's settings."""
    words = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
    printed = subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout
    return re.sub(r"(?m)^(\\(un)?restrict |SET transaction_timeout |-- Dumped ).*\n", "", printed)
