"""A fault in Fracas, and the file that reports it: a save that can be opened to repeat it."""

import json
import re
import traceback
from typing import Annotated

from pydantic import Field

from fracas.models import Model, Text
from fracas.saves import Save

_MOST_TRACE = 20_000


class Incident(Model):
    version: Text
    command: Text | None = None
    """A script line. Empty if the app was playing on, and null if no command was being run."""
    traceback: Annotated[str, Field(max_length=_MOST_TRACE)]


class FaultReport(Save):
    """The fight as it was just before."""

    fault: Incident


class Fault(Exception):
    """A rule has raised what no rule should. The fight is as it was before the command."""

    def __init__(self, cause: str, trace: str, save: str, command: str | None) -> None:
        super().__init__(cause, trace, save, command)  # all text, to pass between processes
        self.cause, self.trace, self.save, self.command = cause, trace, save, command

    @staticmethod
    def of(error: Exception, save: str, command: str | None, where: str = "") -> "Fault":
        """The traceback leaves out the folders that Fracas is installed in."""
        trace = re.sub(
            r'(File ").*[/\\](?=fracas)', r"\1", "".join(traceback.format_exception(error))
        )
        cause = f"{type(error).__name__}{where}: {error}".partition("\n")[0][:200]
        return Fault(cause, trace[-_MOST_TRACE:], save, command).with_traceback(error.__traceback__)

    def __str__(self) -> str:
        return self.cause

    def report(self, version: str) -> str:
        """The JSON of a `FaultReport`."""
        incident = {"version": version, "command": self.command, "traceback": self.trace}
        return json.dumps({"fault": incident, **json.loads(self.save)}, separators=(",", ":"))
