"""Runs the commands of compose.yaml as processes, on loopback and in temporary folders."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import yaml
from paths import ROOT
from ports import free_port
from redis import Redis
from waiting import eventually

from agent_sdk import Hub

SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
NAMES = ("redis", "chroma", "worker-1", "worker-2", "hub")


class Deployment:
    def __init__(self, folder):
        self.folder = folder
        self.processes = {}
        self.ports = {port: str(free_port()) for port in ("6379", "8000", "7717")}
        self.redis = Redis("127.0.0.1", int(self.ports["6379"]), decode_responses=True)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.environment = {**os.environ, "PATH": path, "NO_PROXY": "127.0.0.1"}

    def __enter__(self):
        try:
            self.restore()
        except BaseException:
            self.__exit__()
            raise
        self.client = Hub(data=self.folder / "hub/data")
        return self

    def __exit__(self, *_):
        self.kill(*self.processes)
        self.redis.close()
        if hasattr(self, "client"):
            self.client.close()

    def restore(self):
        """Starts whatever is not running, and waits for its health check to pass."""
        for name in NAMES:
            if name not in self.processes:
                (self.folder / name / "data").mkdir(parents=True, exist_ok=True)
                (self.folder / name / "pulse").unlink(missing_ok=True)
                command = self._local(name, shlex.split(_service(name)["command"]))
                self.processes[name] = subprocess.Popen(
                    command, env=self.environment, cwd=self.folder / name, stdout=subprocess.DEVNULL
                )
                eventually(lambda name=name: self.is_healthy(name))

    def kill(self, *names):
        for name in names:
            process = self.processes.pop(name)
            process.kill()
            process.wait()

    def is_healthy(self, name):
        check = self._local(name, _service(name)["healthcheck"]["test"][1:])
        return subprocess.run(check, env=self.environment, capture_output=True).returncode == 0

    def _local(self, name, command):
        here = {
            **self.ports,
            "0.0.0.0": "127.0.0.1",
            "//redis": "//127.0.0.1",
            "//chroma": "//127.0.0.1",
            "/data": str(self.folder / name / "data"),
            "/tmp/pulse": str(self.folder / name / "pulse"),
        }
        pattern = re.compile("|".join(map(re.escape, here)))
        return [pattern.sub(lambda found: here[found[0]], word) for word in command]


def _service(name):
    return SERVICES[name.partition("-")[0]]
