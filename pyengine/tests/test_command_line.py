import io
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
import toy_game

import fracas
from fracas_cli.main import run

DOCS = Path(__file__).parents[2] / "docs"
HIT = "dice d20 15\ndice d6 4\nada use strike dan\n"
# Other processes do not have the toy game.
SAMPLE = "the-barrow-oak"


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder, and insists on its exit code."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin="", code=0):
        if isinstance(stdin, str):
            stdin = io.TextIOWrapper(io.BytesIO(stdin.encode()))
        monkeypatch.setattr(sys, "stdin", stdin)
        exited, (out, err) = run(list(arguments)), capsys.readouterr()
        assert exited == code, err
        if code:
            assert (out, err.count("\n")) == ("", 1)
        return SimpleNamespace(out=out, err=err, json=lambda: json.loads(out))

    return call


def test_play_prints_the_fight_as_json(command):
    report = command("play", "toy-duel", "-", "--json", stdin=HIT).json()
    assert (report["round"], report["acting"], report["outcome"]) == (1, ["ada"], None)
    assert (report["question"]["for"], report["question"]["options"]) == ("dan", ["parry", "no"])
    assert report["creatures"]["dan"] == {
        "name": "Dan",
        "side": "foes",
        "at": [3, 2],
        "state": "up",
        "conditions": [],
        "pools": {"hp": 20},
        "height": 0,
    }
    assert [event["total"] for event in report["log"] if event["type"] == "roll"] == [15]


@pytest.mark.parametrize("script", ["", "# nothing\n", "dice d20 3\n"])
def test_the_fight_starts_even_with_nothing_to_play(command, script):
    report = command("play", "toy-duel", "--json", stdin=script).json()
    assert report["acting"] == ["ada"]
    assert report["offers"][0]["target"]["legal"] == ["dan", "bo"]


def test_play_prints_a_log_a_table_and_what_comes_next(command):
    Path("script").write_bytes(b"\xef\xbb\xbf# caf\xe9\r\n" + HIT.encode() + b"answer no")
    out = command("play", "toy-duel", "script").out
    assert "Dan takes 4 damage" in out
    assert re.search(r"dan +Dan +foes +3,2 +16/20", out)
    assert "ada: move X,Y · end" in out


def test_a_save_resumes_inside_its_question_and_keeps_its_seats(command):
    command("play", "toy-duel", "-", "--save", "fight.json", stdin=HIT)
    again = command("play", "fight.json", "-", "--json", "--save", "fight.json", stdin="answer no")
    assert again.json()["creatures"]["dan"]["pools"]["hp"] == 16
    assert fracas.load("fight.json").seats.app == ["foes"]


def test_a_failed_script_leaves_the_save_file_alone(command):
    Path("fight.json").write_text("precious")
    script = "ada move 1,1\n\nada use strke dan"
    err = command("play", "toy-duel", "-", "--save", "fight.json", stdin=script, code=2).err
    assert err == "fracas: line 3: unknown action 'strke'; did you mean 'strike'?\n"
    assert Path("fight.json").read_text() == "precious"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play toy-dual", "did you mean 'toy-duel'?"),
        ("play gone.json", "cannot read gone.json: No such file"),
        ("play broken.json", "broken.json: line 1, column 2: this is not valid JSON"),
        ("play toy-duel gone.txt", "cannot read gone.txt"),
        ("play toy-duel wide.txt", "line 1: this is not UTF-8"),
        ("play toy-duel wide.txt --save wide.txt", "would replace the script"),
        ("play toy-duel - --save gone/fight.json", "cannot write gone/fight.json"),
        ("play toy-duel - --save .", "cannot write ."),
        ("link https://example.org/#fight=eNo", "cut short"),
        ("simulate toy-duel --tactics smrt", "did you mean 'smart'?"),
        ("simulate toy-duel --fights 0", "--fights"),
        ("simulate toy-duel --jobs many", "--jobs"),
        ("list tyo creatures", "did you mean 'toy'?"),
        ("list toy creature", "did you mean 'creatures'?"),
        ("pley", "Did you mean 'play'?"),
        ("play", "Missing argument"),
    ],
)
def test_bad_input_exits_2_with_one_message(command, arguments, message):
    Path("broken.json").write_text("{")
    Path("wide.txt").write_text("ada end", "utf-16")
    assert message in command(*arguments.split(), code=2).err


def test_damage_that_only_shows_in_play_is_still_a_message(command, duel):
    saved = json.loads(fracas.dump(duel.save()))
    saved["state"]["flow"]["next"] = 9
    Path("fight.json").write_text(json.dumps(saved))
    assert "saved fight is damaged" in command("play", "fight.json", stdin="ada end", code=2).err


def test_names_are_never_markup_or_terminal_escapes(command, duel):
    saved = json.loads(fracas.dump(duel.save()).replace('"foes"', '"[/b][red]:smile:"'))
    saved["state"]["creatures"][1]["name"] = "[/b][red]:smile:\x1b]0;x\x07\u202e"
    Path("fight.json").write_text(json.dumps(saved))
    for shown in (
        command("play", "fight.json", stdin=HIT).out,
        command("play", "fight.json", stdin="dan end", code=2).err,
    ):
        assert r"[/b][red]:smile:\x1b]0;x\x07\u202e" in shown
        assert not re.search("[\x1b\x07\u202e]", shown)
    assert "[/b][red]:smile:" in command("simulate", "fight.json", "--fights", "2").out


def test_the_prompt_reports_a_bad_line_and_goes_on(command):
    typed = Keyboard(f"help\nada fly\n{HIT}answer no\nundo\nredo\nquit\nada end\n")
    result = command("play", "toy-duel", "--save", "fight.json", stdin=typed)
    assert "unknown command 'fly'" in result.err
    assert "answer parry" in result.out
    table = fracas.Table(fracas.load("fight.json"))
    assert (table["dan"].pools["hp"], table.acting[0].id, table.seats.app) == (16, "ada", ["foes"])


def test_prompts_stay_out_of_the_json(command):
    result = command("play", "toy-duel", "--json", stdin=Keyboard("ada end\n"))
    assert result.json()["acting"] == ["dan"]


def test_simulate_reports_every_side_and_shows_no_bar_in_a_pipe(command):
    result = command("simulate", "toy-duel", "--fights", "7", "--json")
    report = result.json()
    assert list(report["wins"]) == ["party", "foes", "draw"]
    assert (report["fights"], sum(report["wins"].values()), result.err) == (7, 7, "")
    assert {"stalled", "rounds", "turns", "attacks", "seconds"} < report.keys()


def test_any_number_of_jobs_gives_the_same_result(command, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    first = command("simulate", SAMPLE, "--fights", "9", "--json", "--jobs", "2").json()
    seed = str(first["seed"])
    again = command("simulate", SAMPLE, "--fights", "9", "--json", "--seed", seed).json()
    assert first | {"seconds": 0} == again | {"seconds": 0}


def test_a_link_plays_as_its_encounter_does(command):
    link = command("link", "toy-duel", "--base", "https://example.org/f/").out.strip()
    assert link.startswith("https://example.org/f/#fight=")
    played = [command("play", each, "--json", stdin="auto").json() for each in (link, "toy-duel")]
    assert played[0] == played[1]


def test_list(command):
    mage = {"id": "mage", "name": "Mage", "automation": "partial", "manual": ["Riddles"]}
    mage |= {"stats": {"hp": 10}, "profiles": ["standard"]}
    assert mage in command("list", "toy", "creatures", "--json").json()
    assert re.search(r"toy-duel +Toy duel +3", command("list", "toy", "samples").out)


def test_serve_and_build_hand_over_to_the_site(command, monkeypatch):
    calls = []
    site = SimpleNamespace(serve=lambda *given: calls.append(given), build=calls.append)
    monkeypatch.setitem(sys.modules, "fracas_site.serve", site)
    monkeypatch.setitem(sys.modules, "fracas_site.build", site)
    for arguments in ("", "serve", "serve --port 9000 --no-open", "build out"):
        command(*arguments.split())
    assert calls == [(8747, True), (8747, True), (9000, False), Path("out")]


def test_the_version_needs_neither_the_engine_nor_rich():
    arguments = [sys.executable, "-X", "importtime", "-m", "fracas_cli", "--version"]
    done = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert re.fullmatch(r"fracas \d+\.\d+\S*\n", done.stdout)
    assert not re.search(r"\| +(fracas|rich)$", done.stderr, re.MULTILINE)


def test_a_narrow_encoding_loses_no_more_than_the_odd_character():
    arguments = [sys.executable, "-m", "fracas_cli", "play", SAMPLE, "-"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"Brannoc" in subprocess.check_output(arguments, input=b"auto\nauto", env=environment)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_python_example_in_the_docs_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = blocks("command-line.md", "python")
    exec(example, {})
    assert isinstance(fracas.load("fight.json"), fracas.Save)


def test_the_documents_in_the_docs_open():
    encounter, party = map(fracas.parse, blocks("formats.md", "json"))
    assert fracas.simulate(encounter, 1).stalled == 0
    assert party.camp().fight().creatures


def test_import_reports_what_it_understood_and_writes_a_pack(command):
    Path("roster.txt").write_text("ROSTER\nImp 3\nNewt\n")
    report = command("import", "roster.txt", "--out", "pack.json", "--json").json()
    assert [(row["id"], row["stats"]["hp"]) for row in report["creatures"]] == [
        ("imp", 3),
        ("newt", 10),
    ]
    assert (report["map"], report["warnings"]) == (None, ["Newt has no HP"])
    assert fracas.parse(Path("pack.json").read_bytes()).ruleset == "toy"
    assert "Check: Newt has no HP" in command("import", "-", stdin="ROSTER\nNewt").out
    assert "is a pack, not a fight" in command("play", "pack.json", code=2).err
    assert "would replace" in command("import", "roster.txt", "--out", "roster.txt", code=2).err
    assert "not a party" in command("import", "roster.txt", "--party", "pack.json", code=2).err


def test_play_prints_one_report_byte_for_byte(command):
    played = command("play", "toy-duel", "-", "--report", "living", stdin="gm damage dan 99")
    assert played.out == "Ada Bo\r\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "said"),
    [
        (("play", "toy-duel", "-", "--save", "fight.json"), "ada end", "a fault on 'ada end'"),
        (("simulate", "toy-duel", "--jobs", "1"), "", "ZeroDivisionError in fight 1"),
    ],
)
def test_a_fault_leaves_a_report_that_repeats_it(
    command, capsys, monkeypatch, tmp_path, arguments, stdin, said
):
    def advance(rules, fight):
        return 1 / 0 if fight.state.step > 2 else sound(rules, fight)

    sound = toy_game.Toy.advance
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(toy_game.Toy, "advance", advance)
        told = command(*arguments, stdin=stdin, code=1).err
        (report,) = tmp_path.iterdir()
        assert said in told and str(report) in told
        assert run(["repeat", str(report)]) == 1
        assert "in advance" in capsys.readouterr().out
    assert "does not happen here" in command("repeat", str(report)).err


def test_at_the_prompt_play_goes_on_after_a_fault(command, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(toy_game.Toy, "heal", lambda *_: 1 / 0)
    played = command("play", "toy-duel", "--json", stdin=Keyboard("gm heal ada 1\nada end\n"))
    assert "Fracas has a fault on 'gm heal ada 1'" in played.err
    assert played.json()["acting"] == ["dan"]


def test_a_pool_that_counts_upward_is_not_shown_as_what_is_left(command):
    out = command("play", SAMPLE, "-", stdin="gm set brannoc stress 5").out
    assert "Stress 1/6 marked, Hope 2/6," in out
