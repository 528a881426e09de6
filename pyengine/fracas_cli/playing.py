"""`fracas play`: a script, or lines typed at a prompt."""

import os
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path

from fracas import BadInput, Fault, FracasError, Table, chronicle, documents, status
from fracas.errors import look_up
from fracas.events import Event
from fracas.faults import FaultReport
from fracas_cli.sources import opened, read_script, reported
from fracas_cli.terminal import complain, print_json, print_verbatim

_MOST_DECISIONS = 100_000
_HELP = """\
ID move X,Y    ID use ACTION [TARGET ...] [KEY=VALUE ...]    ID end
answer OPTION    auto    undo    redo    dice d20 15 3
gm damage|heal|set|add|remove|place|door|spawn|dismiss|roll|edit|use ...
An empty line shows the fight. help shows this, and quit leaves."""


def play(
    source: str, script: str | None, *, as_json: bool, save: Path | None, report_id: str | None
) -> None:
    if save and script and os.path.realpath(save) == os.path.realpath(script):
        raise BadInput(f"--save would replace the script, {script}; name another file")
    with opened(source) as (_, table):
        prompting = script is None and bool(sys.stdin and sys.stdin.isatty())
        if prompting:
            with redirect_stdout(sys.stderr if as_json else sys.stdout):
                _prompt(table, save)
        table.run("" if prompting else read_script(script or "-"))
        report = status(table)  # first, so that a fight that cannot be shown is not saved
        written = {each.id: each for each in chronicle.reports(table)}
        text = report_id and look_up("report", report_id, written).write()
        if save:
            documents.write(table, save)
        if report_id:
            print_verbatim(text or "")
        elif as_json:
            print_json(report)
        elif not prompting:
            from fracas_cli import tables

            tables.print_log(table, table.log)
            tables.print_status(table)


def repeat(source: str) -> bool:
    """Run a fault report's command again, and say whether the fault is still there."""
    with opened(source) as (report, table):
        if not isinstance(report, FaultReport):
            raise BadInput("this is not a fault report")
        command, table.held = report.fault.command, False
        try:
            table.do(command) if command else table.start()
            for _ in range(_MOST_DECISIONS if command == "" else 0):
                if not table.app_to_play:
                    break
                table.play_app()
            table.view()
            status(table)
        except FracasError:
            raise
        except Exception as error:
            print_verbatim(table.fault(error).trace)
            return True
    complain(f"the fault that Fracas {report.fault.version} met does not happen here")
    return False


def _prompt(table: Table, save: Path | None) -> None:
    """A refused line is reported and play goes on. Each line is saved, so a hang-up loses none."""
    from fracas_cli import tables

    with suppress(ImportError):
        import readline  # noqa: F401  (gives `input` line editing)

    print(_HELP)
    tables.print_status(table)
    while True:
        try:
            line = input("> ").strip()
        except (EOFError, KeyboardInterrupt):
            print()
            return
        if line.lower() in ("quit", "exit"):
            return
        if line.lower() in ("help", "?"):
            print(_HELP)
            continue
        seen, before = table.log, (table.fight.state.step, table.asking and table.asking.question)
        try:
            with table.unseated():
                if not line:
                    table.start()
                table.do(line)
        except FracasError as error:
            complain(str(error))
        except Fault as fault:
            complain(reported(fault))
        log = table.log
        after = (table.fight.state.step, table.asking and table.asking.question)
        if not line or log != seen or after != before:
            tables.print_log(table, log[_in_common(seen, log) :])
            tables.print_status(table)
        if save:
            try:
                documents.write(table, save)
            except FracasError as error:
                complain(f"not saved: {error}")


def _in_common(one: list[Event], other: list[Event]) -> int:
    """A reaction can have an earlier roll judged again, so the log does not only grow."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
