"""Tabletop role-playing combat on a grid. The command line and the page are layers over this."""

from fracas.documents import dump, link, load, parse, write
from fracas.encounter import Encounter, MapFile
from fracas.errors import BadInput, FracasError, Refused
from fracas.faults import Fault
from fracas.forecast import Forecast
from fracas.imports import Imported, convert
from fracas.packs import Pack
from fracas.parties import Party
from fracas.reports import listing, status
from fracas.saves import Save
from fracas.simulation import simulate
from fracas.table import Table

__all__ = [
    "BadInput",
    "Encounter",
    "Fault",
    "Forecast",
    "FracasError",
    "Imported",
    "MapFile",
    "Pack",
    "Party",
    "Refused",
    "Save",
    "Table",
    "convert",
    "dump",
    "link",
    "listing",
    "load",
    "parse",
    "simulate",
    "status",
    "write",
]
