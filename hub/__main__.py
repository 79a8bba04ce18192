"""`python -m hub`, which is the same as `crystal-hub`."""

from hub.cli import main

main()
