"""The commands and their options. Each imports what it needs, so that the others start quickly."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from fracas_cli.terminal import complain, print_json

PORT = 8747

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)

Source = Annotated[
    str,
    typer.Argument(
        metavar="ENCOUNTER", help="An encounter file, a saved fight, a link or a sample's id."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"fracas {version('fracas')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def fracas(
    context: typer.Context,
    _: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Tabletop role-playing combat on a grid. With no command, serves the app and opens it."""
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="On 127.0.0.1.")] = PORT,
    open_browser: Annotated[bool, typer.Option("--open/--no-open", help="In a browser.")] = True,
) -> None:
    """Serve the app on this machine, and open it."""
    from fracas_site.serve import serve as serve_site

    serve_site(port, open_browser)


@app.command()
def build(out: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write it.")]) -> None:
    """Write the static site, which works under any URL path."""
    from fracas_site.build import build as build_site

    build_site(out)


@app.command()
def play(
    source: Source,
    script: Annotated[
        str | None,
        typer.Argument(
            metavar="SCRIPT", help="One command a line; - is standard input. Else it prompts."
        ),
    ] = None,
    as_json: Json = False,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the fight here.")] = None,
    report: Annotated[
        str | None, typer.Option(metavar="ID", help="Print only this one of the game's reports.")
    ] = None,
) -> None:
    """Play a script, or prompt for lines."""
    from fracas_cli import playing

    playing.play(source, script, as_json=as_json, save=save, report_id=report)


@app.command()
def repeat(file: Annotated[str, typer.Argument(metavar="FILE", help="A fault report.")]) -> None:
    """Run the command in a fault report again. Exits 1, with the traceback, if it fails again."""
    from fracas_cli import playing

    raise typer.Exit(int(playing.repeat(file)))


@app.command()
def simulate(
    source: Source,
    fights: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="How many.")] = 100,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="Else the encounter's, or a fresh one.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="J",
            help="Processes. Any number gives the same result.",
            show_default="all cores",
        ),
    ] = None,
    tactics: Annotated[str, typer.Option(metavar="smart|nearest", help="For all sides.")] = "smart",
    as_json: Json = False,
) -> None:
    """Play many fights, and report who wins."""
    from fracas_cli import forecasting

    forecasting.simulate(source, fights, seed=seed, jobs=jobs, tactics=tactics, as_json=as_json)


@app.command()
def link(
    source: Source,
    base: Annotated[
        str, typer.Option(metavar="URL", help="Where the app is served.")
    ] = f"http://127.0.0.1:{PORT}/",
) -> None:
    """Print a link that opens the same fight."""
    from fracas import documents
    from fracas_cli.sources import opened

    with opened(source) as (document, table):
        print(documents.link(document, base))
        if table.arena.encounter.picture_ids:
            print("Pictures do not fit in a link; send the file for those.", file=sys.stderr)


@app.command("list")
def list_content(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help="A game's id.")],
    kind: Annotated[str, typer.Argument(metavar="KIND", help="Such as creatures or samples.")],
    profile: Annotated[str | None, typer.Option(help="Only what this profile has.")] = None,
    as_json: Json = False,
) -> None:
    """List a game's creatures, samples or other content."""
    from fracas import listing

    rows = listing(ruleset, kind, profile)
    if as_json:
        print_json(rows)
    else:
        from fracas_cli.tables import print_listing

        print_listing(rows)


@app.command("import")
def import_file(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Or - for standard input.")],
    ruleset: Annotated[str | None, typer.Option(metavar="R", help="Else any game.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the result here.")] = None,
    party: Annotated[
        str | None, typer.Option(metavar="FILE", help="The party for an imported encounter.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Read another tool's file into a pack, a party, an encounter or a map."""
    from fracas_cli import importing

    importing.run(file, ruleset, out, party, as_json=as_json)


def run(arguments: list[str] | None = None) -> int:
    """Carry out a command line and return its exit code."""
    try:
        code = app(arguments, prog_name="fracas", standalone_mode=False)
    except typer.TyperException as error:
        complain(f"{error.format_message()} (see fracas --help)")
    except OSError as error:
        complain(str(error))
    except ValueError as error:
        from fracas import FracasError

        if not isinstance(error, FracasError):
            raise
        complain(str(error))
    else:
        return code if isinstance(code, int) else 0
    return 2


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a narrow encoding must not cost the whole log
    sys.exit(run())
