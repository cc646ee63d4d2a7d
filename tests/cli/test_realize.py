import json

import pytest

import thelma_sym as ts

PLA = ".i 3\n.o 2\n.ilb a b c\n.ob f<1> =1+1\n11- 10\n1-1 10\n010 01\n001 01\n.e\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.pla").write_text(PLA)
    return tmp_path


@pytest.mark.parametrize(
    ("words", "stdin"),
    [
        (["a & (b | c)"], ""),
        (["a*b*c + a*b + a*c"], ""),
        (["00000111", "--variables", "a b c"], ""),
        (["-0000111", "--variables", "a b c", "--minimal"], ""),
        (["0xA8", "--as", "hex", "--variables", "a,b,c"], ""),
        ([], "\ufeff# the rule\r\na & (b | c)\r\n"),
        (["-", "--select", "f<1>"], PLA),
        (["--as", "truth", "--variables", "a b c"], "10101000\n"),
        ([], "a;b;c;f\n0;-;-;0\n1;0;0;0\n1;1;-;1\n1;0;1;1\n"),
        ([], ts.to_json(ts.as_function("a & (b | c)"))),
        (["two.pla", "--select", "f<1>"], ""),
        (["--outputs", "f"], "f,a,b,c\n0,0,-,-\n0,1,0,0\n1,1,1,-\n1,1,0,1\n"),
        ([], "# saved\n\na b c | f\n~~~~~\n0 - - | 0\n1 0 0 | 0\n1 1 - | 1\n1 0 1 | 1\n"),
        (["--unlisted", "false"], "a,b,c,f\n1,1,x,1\n1,x,1,1\n"),
    ],
    ids=range(14),
)
def test_ways_to_give_a_function(command, words, stdin):
    code, out, err = command("realize", *words, stdin=stdin)
    assert (code, out.splitlines()[-1], err) == (0, "Threshold: 2*a + b + c >= 3", "")


def test_no(command):
    assert command("realize", "a ^ b") == (1, f"{ts.realize('a ^ b')}\n", "")


def test_a_name_is_a_variable_even_if_a_file_has_it(command, folder):
    (folder / "rule").write_text("p & q")
    assert command("realize", "rule")[1] == "Threshold: rule >= 1\n"
    assert command("realize", "./rule")[1] == command("realize", "-f", "rule")[1] == "Threshold: p + q >= 2\n"


def test_variables_reorder_a_partial_function(command):
    _, out, _ = command(
        "realize", "--json", "--variables", "b a", "--unlisted", "undefined", stdin="a,b,f\n0,0,0\n1,0,1\n"
    )
    assert ts.from_json(out)["f"].function == ts.PartialFunction.from_table("01xx", "b a")


def test_a_row_for_each_output(command):
    code, out, _ = command("realize", "two.pla")
    header, first, second = (line.split(maxsplit=2) for line in out.splitlines())
    assert (code, header, first) == (1, ["output", "threshold", "proof"], ["f<1>", "yes", "2*a + b + c >= 3"])
    assert second[:2] == ["=1+1", "no"]
    true, false = (side.split()[1::2] for side in second[2].split("="))
    assert ts.Obstruction(true, false).verify("01100000")
    assert "Not threshold" in command("realize", "two.pla", "-v")[1]
    assert command("realize", "two.pla", "-q") == (1, "", "")


def test_minimal(command):
    _, out, _ = command("realize", "29*a + 25*b + 19*c + 15*d + 12*e + 8*f + 3*g + 3*h >= 53", "--minimal", "--json")
    assert sum(map(int, json.loads(out)["proof"]["weights"])) == 59


def test_the_suffix_picks_the_format(command, folder):
    starts = {"e.json": "{", "e": "{", "e.v": "module", "e.blif": ".model", "e.DOT": "digraph", "e.opb": "* #variable"}
    assert command("realize", "a & b", *(f"-o{name}" for name in starts)) == (0, "Threshold: a + b >= 2\n", "")
    assert all((folder / name).read_text().startswith(start) for name, start in starts.items())
    assert command("realize", "a & b", "--to", "blif")[1] == (folder / "e.blif").read_text()


def test_no_circuit_is_written_for_a_no(command, folder):
    code, _, err = command("realize", "two.pla", "-o", "two.v", "-o", "two.json")
    assert code == 1 and "thelma-sym network" in err and not (folder / "two.v").exists()
    assert [bool(claim.proof) for claim in ts.load("two.json").values()] == [True, False]


def test_one_output_past_a_limit_does_not_stop_the_others(command, folder, monkeypatch):
    def realize(f):
        if f.count() == 3:
            raise ts.LimitExceeded("too hard")
        return ts.realize(f)

    monkeypatch.setattr("thelma_sym.cli.realize.realize", realize)
    code, out, err = command("realize", "two.pla", "-o", "two.json")
    assert [line.split()[1] for line in out.splitlines()] == ["threshold", "gave", "no"]
    assert code == 3 and "too hard" in err and not (folder / "two.json").exists()


@pytest.mark.parametrize(
    ("words", "stdin", "cause"),
    [
        (["a &"], "", "operand"),
        (["011"], "", "power of two"),
        (["a", "&", "b"], "", "quotes"),
        (["0xE8"], "", "--as hex"),
        (["absent.pla"], "", "cannot read absent.pla"),
        (["\x1b[2J.txt"], "", "cannot read \\x1b[2J.txt"),
        (["a", "-f", "two.pla"], "", "not both"),
        (["a & b", "--variables", "a"], "", "'b'"),
        (["two.pla", "--select", "z"], "", "f<1>"),
        (["two.pla", "-o", "out.pla"], "", ".blif"),
        (["two.pla", "--to", "json", "-o", "two.pla"], "", "replace the input"),
        (["a", "-o", "no/out.json"], "", "folder"),
        ([], "", "empty"),
        ([], "p,q,,alarm\n0,1,,1\n1,0,,1\n", "--unlisted"),
        ([], ".model m\n.inputs a\n.outputs f\n.names a f\n1 1\n", "BLIF"),
        ([], "aag 1 1 0 1 0\n2\n2\n", "AIGER"),
        (["adder.aig"], "", "AIGER"),
        ([], "// a gate\nmodule m (a, f);\nassign f = a;\nendmodule\n", "Verilog"),
        ([], "* #variable= 1\n+1 x1 >= 1 ;\n", "OPB"),
        ([], "+1 x1 +2 x2 >= 1 ;\n", "OPB"),
        ([], ".i 2\n.o 1\n011 1\n", "line 3"),
        ([], "0110\n1000\n", "--as"),
    ],
)
def test_bad_input_gets_one_line(command, words, stdin, cause):
    code, out, err = command("realize", *words, stdin=stdin)
    assert (code, out, err.count("\n")) == (2, "", 1) and cause in err


def test_a_limit_has_its_own_code(command):
    assert command("realize", stdin=".i 1000000000\n")[0] == command("realize", "1e999999999*a >= 1")[0] == 3


@pytest.mark.parametrize("words", [("-o", "x", "--proof", "x"), ("-o", "x.json", "-o", "./x.json")])
def test_two_results_cannot_share_a_file(command, folder, words):
    code, _, err = command("network", "a ^ b", *words)
    assert code == 2 and "two results" in err and [file.name for file in folder.iterdir()] == ["two.pla"]


def test_no_file_is_replaced_if_another_cannot_be_written(command, folder):
    (folder / "old.pla").write_text("precious")
    assert command("convert", "0x11", "-o", "old.pla", "-o", "new.truth")[0] == 2
    assert (folder / "old.pla").read_text() == "precious" and not (folder / "new.truth").exists()


@pytest.mark.parametrize("text", ["00000111", ".i 3\n.o 1\n11- 1\n1-1 1\n", "0,-,-,0\n1,0,0,0\n1,1,-,1\n1,0,1,1\n"])
def test_variables_name_a_nameless_table_by_position(command, text):
    words = ["--variables", "x3 x2 x1", *(["--as", "csv"] if "," in text else [])]
    assert command("realize", *words, stdin=text)[1].endswith("Threshold: 2*x3 + x2 + x1 >= 3\n")
    assert ".ilb x3 x2 x1\n.p 2\n1-1 1\n11- 1\n" in command("convert", *words, "--to", "pla", stdin=text)[1]


def test_variables_only_reorder_names_that_were_typed(command):
    assert command("realize", "x1 & (x2 | x3)", "--variables", "x3 x2 x1")[1] == "Threshold: x3 + x2 + 2*x1 >= 3\n"
    assert command("realize", "x1 & x2", "--variables", "a b")[0] == 2


def test_either_verdict_can_be_written_for_lean(command, folder):
    assert command("realize", "a ^ b", "-o", "No.lean")[0] == 1 and "theorem" in (folder / "No.lean").read_text()
    assert command("realize", "a & (b | c)", "--minimal", "-o", "least.json", "-o", "least.v")[0] == 0
    assert ts.load("least.json").claim == "minimal" and ts.load("least.json").verify()


def test_a_saved_circuit_stands_for_its_outputs(command, tmp_path):
    assert command("map", "a & (b | c)", "-o", tmp_path / "circuit.json")[0] == 0
    assert "2*a + b + c >= 3" in command("realize", tmp_path / "circuit.json")[1]


def test_options_for_csv_tables_are_not_ignored_in_silence(command):
    code, _, err = command("realize", "--unlisted", "undefined", stdin=".i 2\n.o 1\n11 1\n")
    assert code == 0 and "no effect" in err
