"""Runs schemathesis on the OpenAPI document, as the admin. It fails on any 5xx.

The first run makes names up. The second names an agent, a session and a workspace that exist, so
that its requests get past "not found".
"""

import argparse
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import environments
from corpora import fresh_hub

NO_WAITING = '[parameters]\n"query.timeout" = 0\n'
EXISTING = """
"path.agent" = "a"
"path.session" = "s"
"path.workspace" = "default"
"""
NO_ZIP = "^restore$"  # It takes a zip file, which schemathesis cannot make.
SPARING_THEM = f"{NO_ZIP}|forget|workspace_set"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    environments.add_option(parser)
    programs = environments.programs(parser.parse_args().environments, "schemathesis==4.32.5")
    with fresh_hub() as hub, TemporaryDirectory() as folder:
        session = hub.client.agent("a").session("s")
        session.window([{"role": "user", "content": "Never delete anything."}])
        session.output("<vault_write>The staging port is 5432</vault_write>")
        hub.client.workspace("default").configure(running=True)
        for settings, left_out in (("", NO_ZIP), (EXISTING, SPARING_THEM)):
            Path(folder, "schemathesis.toml").write_text(NO_WAITING + settings)
            command = [
                *(str(programs / "schemathesis"), "run", f"{hub.url}/openapi.json"),
                f"--exclude-operation-id-regex={left_out}",
                *("--checks=not_a_server_error", "--seed=0", "--max-examples=20"),
                "--request-timeout=60",  # The SDK's own. The first reranking loads a model.
                f"--header=Authorization: Bearer {hub.token}",
            ]
            subprocess.run(command, cwd=folder, check=True)


if __name__ == "__main__":
    main()
