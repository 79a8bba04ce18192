from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASES = ROOT / "tests/releases"
PUBLIC_DATA = ROOT.parent / "shared/data"
