"""Scripts, against GAP's own transcripts."""

import doctest
import io
import re
import signal
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import thelma_sym as ts
from thelma_sym import gap
from thelma_sym.gap.interpreter.library import predefined
from thelma_sym.gap.state import RandomStream

HERE = Path(__file__).parent


def output(script, capsys, **options):
    gap.Session().run(script, **options)
    return capsys.readouterr().out


def test_the_language_answers_as_gap_does():
    transcript = (HERE / "language.tst").read_text()
    assert transcript.count("gap> ") > 450 and gap.Session().check(transcript) == []


def test_a_transcript_that_gap_wrapped_at_80_columns():
    transcript = (HERE / "wrapped.tst").read_text()
    assert "\\\n" in transcript and gap.Session().check(transcript) == []


def test_list_refuses_a_huge_result():
    with pytest.raises(ts.LimitExceeded, match="entries"):
        gap.Session().run("row := [1 .. 10^5];; List(row, i -> row);")


def test_the_manual_in_the_syntax_of_gap():
    transcript = ""
    for example in doctest.DocTestParser().get_examples((HERE / "manual.txt").read_text()):
        source = example.source.strip().replace("**", "^").replace("Rational(1,2)", "1/2")
        source = re.sub(r"(?<=\w\[)\d(?=\])", lambda index: str(int(index[0]) + 1), source)
        source = re.sub(r"^(\w+) = (.*)", r"\1 := \2;", source).replace("==", "=")
        wanted = example.want.replace("True", "true").replace("False", "false")
        if source == "k":  # the manual abbreviates the points of a kernel
            wanted = re.sub(r"[01](?!\s*\]\n)", lambda bit: ("0*Z(2)", "Z(2)^0")[int(bit[0])], wanted)
        transcript += "" if source.startswith("from ") else f"gap> {source};\n{wanted}"
    assert transcript.count("gap> ") > 200 and gap.Session().check(transcript) == []


def test_the_manual_lists_every_name():
    documented = set(re.findall(r"`(\w+)", (HERE.parent.parent / "doc" / "gap.md").read_text()))
    assert set(predefined(RandomStream())) <= documented


def test_a_script_shows_only_what_it_prints(capsys):
    script = 'LoadPackage("Thelma"); a := 1/2; a + 1;; Print(last, "\\n"); QUIT; nonsense ('
    assert output(script, capsys) == "3/2\n" and output(script, capsys, echo=True) == "true\n1/2\n3/2\n"


def test_the_variables_of_a_script_serve_in_the_library():
    session = gap.Session()
    session.run('x := Indeterminate(GF(2), "p");; y := Indeterminate(GF(2), "q");; f := x*y + y;; s := ["0110", 1/2];;')
    session.run("te := BooleanFunctionBySTE(f);; k := KernelOfBooleanFunction(f);;")
    assert ts.equivalent(session["f"], "~p & q") and session["te"].to_library().verify(session["f"])
    assert session["s"] == ["0110", Fraction(1, 2)] and not ts.realize(session["s"][0])
    assert gap.BooleanFunctionBySTE(session["k"]) == session["te"]
    assert {"f", "te"} <= set(session) and "Length" not in session


def test_each_session_has_the_stream_of_a_fresh_gap(capsys):
    script = "Print(RandomThresholdElement(4, -10, 10));"
    assert output(script, capsys) == output(script, capsys) == "[[ -1, -3, -7, 0 ], 9]"
    assert str(gap.RandomThresholdElement(4, -10, 10)) == "[[ -1, -3, -7, 0 ], 9]"
    gap.reset_random(42)
    assert str(gap.RandomThresholdElement(3, -10, 10)) == "[[ 10, -3, 1 ], 9]"
    script = "for i in [1..3] do Print(STESynthesis(OutputOfThresholdElement(RandomThresholdElement(5, -10, 10))));od;"
    assert (
        output(script, capsys) == "[[ 0, 0, -2, 0, 2 ], -1][[ 20, 12, -20, -12, 36 ], 7][[ 0, -38, 38, -38, -38 ], 23]"
    )


def test_a_transcript_lists_its_differences():
    transcript = (
        '# a comment\ngap> START_TEST("t");\ngap> for i in [1, 2] do\n>   Print(i, " ");\n> od;\n12\n\n# another\n'
        "gap> 2^10;\n10\\\n24\n\n#\ngap> 1/0;\nError, Rational operations: <divisor> must not be zero\ngap> nothing;\n3"
    )
    first, second = gap.Session().check(transcript.replace("\n", "\r\n"))
    assert (first.line, first.expected, first.found) == (3, "12", "1 2")
    assert second.line == 16 and "line 16: nothing has no value" in str(second)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("r := rec(a := 1);", "records"),
        ("x := 1.5;", "floating-point"),
        ("R := 1;; R.1;", "components such as R.1"),
        ("GF(2)^3;", "vector spaces"),
        ("[[1, 2], [3, 4]]^-1;", "inverses of matrices"),
        ("x := (1, 2);", "permutations"),
        ("x := [1];; x!.weights;", "components"),
        ('Read("other.g");', "Read has no value"),
        ('Exec("ls");', "Exec has no value"),
        ('__import__("os");', "__import__ has no value"),
        ('LoadPackage("io");', "only Thelma"),
        ('Print("open);', "must end on the line"),
        ("if true then Print(1);", "expected 'fi', and found the end"),
        ("x = 1 Print(x);", "expected ';', and found 'Print'"),
        ("[1, 2][0];", "from 1 on"),
        ("Sum(1, 2, 3);", "expected a list"),
        ("Factorial(1, 2);", r"Factorial does not take the arguments \(1, 2\)"),
        ("return 1;", "outside a function"),
        ("(function() break; end)();", "outside a loop"),
        ("LogicFunction(2, 2, [0, 1]);", "2 variables need"),
        ('Error("it is ", 3);', "it is 3"),
    ],
)
def test_an_error_names_the_construct_and_its_line(script, words):
    with pytest.raises(ts.InputError, match=f"^line 3: .*{words}"):
        gap.Session().run(f"# two lines\n1;\n{script}")


def test_an_error_in_a_function_names_the_line_there():
    with pytest.raises(ts.InputError, match=r"^line 3: division by zero"):
        gap.Session().run("f := function(x)\n  local y;\n  y := 1/x;\nend;\nList([0], f);")


@pytest.mark.parametrize(
    "script",
    [
        "f := n -> f(n + 1);; f(1);",
        "f := function(n) Sort([1, 2], {a, b} -> f(n)); end;; f(1);",
        "l := [];; Add(l, l); Set([l, l]);",
        "[1..10^30];",
        "Tuples([0, 1], 40);",
        "Combinations([1..40]);",
        "PermutationsList([1..13]);",
        "l := [];; l[10^10] := 1;",
        "2^(10^12);",
        "Factorial(10^9);",
    ],
)
def test_endless_recursion_and_huge_values_are_refused(script):
    limit, session = sys.getrecursionlimit(), gap.Session()
    with pytest.raises(ts.LimitExceeded, match="line 1"):
        session.run(script)
    session.run("f := function(n) if n = 0 then return 0; fi; return 1 + f(n - 1); end;; n := f(4000);")
    assert session["n"] == 4000 and sys.getrecursionlimit() == limit


def test_recursion_from_within_loops_and_brackets_reaches_the_limit():
    body = "for i in [1] do while true do if n = 0 then return [0]; fi; return [1 + (1 * -f(n - 1)[1])]; od; od;"
    session = gap.Session()
    session.run(f"f := function(n) local i; {body} end;; n := f(4999)[1];")
    assert session["n"] == 1


def test_ctrl_c_stops_a_loop():
    earlier = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            gap.Session().run("for i in [1..10^15] do od;")
    finally:
        signal.signal(signal.SIGVTALRM, earlier)


def test_the_prompt_goes_on_after_an_error(monkeypatch, capsys):
    typed = io.StringIO("a := [1,\n2];\n1/0; 5;\nlast * 2;\nquit;\n7;\n")
    typed.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", typed)
    gap.Session().prompt()
    assert capsys.readouterr() == ("gap> > [ 1, 2 ]\ngap> gap> [ 2, 4 ]\ngap> ", "Error, line 3: division by zero\n")


def test_a_script_does_not_wait_for_sympy():
    script = 'x := X(GF(2), "x");; Print(x + 1, StructureOfThresholdElement(Winnow2Algorithm(x*X(GF(2), 2), 2, 9)));'
    code = f"import sys, thelma_sym.gap as g; g.Session().run({script!r}); print('sympy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "x+Z(2)^0[ [ 1/2, 1/2 ], 1 ]False\n"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("l := [1,, 3]; Remove(l); Print(l, Length(l));", "[ 1 ]1"),
        ("Print(Intersection([[3, 1, 1]]));", "[ 1, 3 ]"),
        ("f := x -> x; g := x -> x + 1; Print([1, f] = [1, g], Length(Set([f, g, f])));", "false2"),
        ("a := [1]; b := StructuralCopy([a, a]); b[1][1] := 2; Print(a, b);", "[ 1 ][ [ 2 ], [ 2 ] ]"),
    ],
)
def test_holes_sets_and_shared_lists(script, expected, capsys):
    assert output(script, capsys) == expected
