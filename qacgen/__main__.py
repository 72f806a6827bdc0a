"""`python -m qacgen`."""

from qacgen.cli.main import main

main()
