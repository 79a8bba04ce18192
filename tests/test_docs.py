import os
import re
import runpy
import subprocess
import sys

from paths import ROOT


def test_the_reference_is_up_to_date():
    for name, page in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert (ROOT / "docs/reference" / name).read_text("utf-8") == page, "run `make docs`"


def printed_by(page, hub):
    script = re.search(r"(?s)```python\n(.*?)```", (ROOT / page).read_text("utf-8"))[1]
    environment = {**os.environ, "CRYSTAL_HUB_URL": hub.url, "CRYSTAL_HUB_TOKEN": hub.token}
    return subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)


def test_the_readmes_third_day_knows_the_rule_and_the_move(full_hub):
    printed = printed_by("README.md", full_hub)
    assert "- Never book me a night flight." in printed
    assert printed.rindex("I live in Berlin.") < printed.rindex("I moved to Lisbon.")


def test_the_sdks_loop_runs(hub):
    assert printed_by("docs/sdk.md", hub).strip() == "Noted."
    assert "never delete" in hub.client.agent("scout").read("crys-001").text


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
        for target, anchor in re.findall(r"\]\(([\w/.]*\.md)#([^)]+)", page.read_text("utf-8")):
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
    first, experts, last = printed.split("--- ")[1:]
    assert experts.startswith("accountant") and "[manager/crys-001]" in experts
    assert [one.count("Nobody deploys on Fridays.") for one in (first, experts)] == [1, 1]
    assert "returned:\n> The rate was 19%" in last
