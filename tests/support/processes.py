"""Runs `crystal-hub` as a real process, forked from one that has done the importing already."""

import multiprocessing
import os
import subprocess
import sys
from multiprocessing.reduction import DupFd
from tempfile import TemporaryFile

from postgres import new_database

from hub.cli import local, main

SERVER = os.environ.get("TEST_ON_POSTGRES") and os.environ["DATABASE_URL"]

_databases = {}
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["hub.cli", "hub.api.server"])


class Process:
    """As much of `Popen` as the tests use."""

    def __init__(self, arguments, environment, stdin=None, stdout=None, stderr=None):
        streams = [
            DupFd(file.fileno() if file else n) for n, file in enumerate([stdin, stdout, stderr])
        ]
        self._child = _FORKS.Process(target=_run, args=(arguments, environment, streams))
        self._child.start()
        self.pid, self.terminate, self.kill = (
            self._child.pid,
            self._child.terminate,
            self._child.kill,
        )

    @property
    def returncode(self):
        return self._child.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._child.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired("crystal-hub", timeout)
        return self.returncode


class LocalHub(local.LocalHub):
    """Under `make test-postgres`, each data folder stands for a database of its own."""

    database = None

    def _spawn(self, arguments, environment, log):
        if SERVER and not (self.data / "hub.db").exists():
            self.database = _databases[self.data] = _databases.get(self.data) or new_database(
                SERVER
            )
            environment = {"CRYSTAL_HUB_DATABASE": self.database, **environment}
        return Process(arguments, environment, stderr=log)


def command(arguments, environment, input=b""):
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(input)
        stdin.seek(0)
        status = Process(arguments, environment, stdin, stdout, stderr).wait()
        printed = (os.pread(file.fileno(), 1 << 30, 0).decode() for file in (stdout, stderr))
        return subprocess.CompletedProcess(arguments, status, *printed)


def _run(arguments, environment, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream.detach(), number)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.stdin = ["crystal-hub", *arguments], open(0)  # noqa: SIM115
    main()
