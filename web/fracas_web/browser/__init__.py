"""The thin layer of browser calls. Everything else runs, and is tested, on CPython too."""
