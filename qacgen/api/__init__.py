"""The Python API. Its names are public as `qacgen.run`, `qacgen.load` and so on."""
