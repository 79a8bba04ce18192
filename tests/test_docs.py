import os
import re
import runpy
import subprocess
import sys

from paths import ROOT


def test_the_reference_is_up_to_date():
    for name, page in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert (ROOT / "docs/reference" / name).read_text("utf-8") == page, "run `make docs`"


def test_the_readmes_loop_runs(hub):
    script = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    environment = {**os.environ, "CRYSTAL_HUB_URL": hub.url, "CRYSTAL_HUB_TOKEN": hub.token}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == "Noted."
    assert "never delete" in hub.client.agent("scout").read("crys-001").text


def test_every_link_leads_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
        for target, anchor in re.findall(r"\]\((\w[\w/]*\.md)#([^)]+)", page.read_text("utf-8")):
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], target


def test_the_team_example_runs(full_hub):
    environment = {
        **os.environ,
        "CRYSTAL_HUB_URL": full_hub.url,
        "CRYSTAL_HUB_TOKEN": full_hub.token,
    }
    printed = subprocess.check_output(
        [sys.executable, ROOT / "examples/team.py"], env=environment, text=True
    )
    assert "The coordinator chose accountant" in printed
    assert "[accountant/crys-001]" in printed and "returned:\nThe rate was 19%" in printed
