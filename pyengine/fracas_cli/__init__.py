"""The `fracas` command: a thin layer over the Python API."""
