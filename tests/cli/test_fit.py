import io
import json

import pytest

from thelma_sym import from_json, load
from thelma_sym.cli import main

CLEAN = """dose,ward,outcome
0.5,a,well
1.25,b,well
?,a,ill
2.5,a,ill
1500,b,ill
3.5,b,well
2.5,b,well
"""
XOR = "u,v,class\n1,a,yes\n\n1,b,no\n2,a,no\n2,b,yes\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def card(command, tmp_path):
    assert command("fit", "-", "-o", tmp_path / "card.json", stdin=CLEAN)[0] == 0
    return tmp_path / "card.json"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (EUROPEAN, []),
        (EUROPEAN.replace("1500", "1.500"), []),
        (CLEAN.replace("1500", '"1,500"'), []),
        (CLEAN.replace("1500", "1.5E+03"), []),
        (CLEAN.replace("1500", "1 500"), []),
        (CLEAN.replace("5,", "5%,").replace("1500", "1500 %"), []),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), []),
        ("Trial of 2020\n\n" + CLEAN.replace("ill\n", "ill\n,,\n"), []),
        (CLEAN.replace("?", ""), []),
        (CLEAN.replace("?", "-99"), ["--missing=-99"]),
        ("".join(f"{i or 'ID'},{line}\n" for i, line in enumerate(CLEAN.split())), []),
        ("".join(f"{i or 'case'},{line}\n" for i, line in enumerate(CLEAN.split())), ["--ignore", "case"]),
        ("".join(f"{line},{i or 'case'}\n" for i, line in enumerate(CLEAN.split())), ["--ignore=4", "--label=Outcome"]),
    ],
)
def test_ways_of_saving_give_the_same_card(command, card, text, options):
    code, output, _ = command("fit", "-", "--json", *options, stdin=text)
    assert code == 0 and from_json(output) == load(card)


def test_no_header(command, card):
    code, output, notes = command("fit", "-", "--json", stdin=CLEAN.split("\n", 1)[1])
    assert (code, output) == (0, card.read_text().replace("dose", "x1").replace("ward", "x2"))
    assert "line 1 is taken for data" in notes
    assert "4 of 4 rows" in command("fit", "-", stdin="a,x,p\na,y,p\nb,x,e\nb,y,e\n")[1]
    assert "4 of 4 rows" in command("fit", "-", stdin="0,1,class\n0,1,p\n1,1,p\n2,0,e\n3,1,e\n")[1]


def test_more_than_two_classes(command):
    text = "1,a\n2,b\n3,c\n"
    assert "--positive" in command("fit", "-", stdin=text)[2]
    code, output, _ = command("fit", "-", "--positive", "b", stdin=text)
    assert code == 0 and "Predict b if the total is at least 1, and else not b." in output and "2 cuts" in output


def test_the_rows_that_forbid_a_card_are_named_by_line_and_verify(command, tmp_path):
    code, output, _ = command("fit", "-", "-o", saved := tmp_path / "no.json", stdin=XOR)
    assert code == 1 and "line" in output
    assert [row.line for row in load(saved).positive + load(saved).negative] == [2, 6, 4, 5]
    assert command("verify", saved)[:2] == (
        0,
        "Verified: the rows balance, so no scorecard classifies them.\n",
    )
    document = json.loads(saved.read_text())
    document["positive"][0]["values"][1] = "b"
    code, output, _ = command("verify", "-", stdin=json.dumps(document))
    assert code == 1 and output.startswith("Rejected")
    assert "holds no scorecard" in command("predict", saved, "-", stdin=XOR)[2]


def test_setting_aside_and_its_proof(command, tmp_path):
    text = XOR + "1,a,yes\n1,b,no\n2,b,yes\n"
    code, output, _ = command("fit", "-", "--set-aside", "--proof", proof := tmp_path / "proof.json", stdin=text)
    assert code == 0 and "6 of 7 rows" in output and output.endswith("Set aside: line 5.\n")
    assert command("verify", proof)[0] == 0


def test_given_cuts_and_categories(command):
    text = "a,b,y\n1,1,0\n2,2,1\n3,3,0\n"
    assert command("fit", "-", "--cuts", "a=1.75,2.25,9", stdin=text)[1].count("1.75 <= a < 2.25") == 1
    assert command("fit", "-", "--cuts", "a=1.75", stdin=text)[0] == 1
    assert "b in {1, 3}" in command("fit", "-", "--use", "b", "--categorical", "b", stdin=text)[1]


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        (CLEAN + "1,a\n", 2, "line 9 has 2 cells"),
        (CLEAN + "1,a,\n", 2, "line 9 has no class"),
        (CLEAN + "#DIV/0!,a,ill\n", 2, "line 9, column 'dose' has '#DIV/0!' in place of a number"),
        (CLEAN + "1e999999999,a,ill\n", 3, "line 9, column 'dose'"),
        (CLEAN + "5%,a,ill\n", 2, "line 9, column 'dose' has '5%'"),
        (EUROPEAN + "0.7;a;ill\n", 2, "line 9, column 'dose' has '0.7', but the decimal mark is a comma"),
        ('a,y\n"1,234",0\n7,1\n', 2, "line 2, column 'a' has '1,234', which may be a decimal or thousands"),
        ("a,a,y\n1,2,0\n", 2, "two columns 'a'"),
        ("a,b,y\n", 2, "no rows"),
        ("", 2, "no rows"),
        ("1\n2\n", 2, "no column is left"),
    ],
)
def test_faults_are_named_and_nothing_is_written(command, tmp_path, text, code, message):
    found, output, errors = command("fit", "-", "-o", tmp_path / "card.json", stdin=text)
    assert (found, output) == (code, "") and message in errors and not list(tmp_path.iterdir())


def test_predict_by_name_and_by_position(command, card):
    code, output, notes = command("predict", card, "-", "--label", "outcome", stdin=CLEAN)
    assert code == 0 and "7 of 7 rows" in notes
    assert output.split()[:2] == ["dose,ward,outcome,prediction", "0.5,a,well,well"]
    assert command("predict", card, "-", stdin="Ward;Dose\nb;0,5\n")[1] == "Ward;Dose;prediction\nb;0,5;well\n"
    assert command("predict", card, "-", "--only", stdin="2.5,a\n2.5,b\n")[1] == "ill\nwell\n"
    assert "needs a column 'ward'" in command("predict", card, "-", stdin="dose,room\n1,a\n")[2]
    assert "--ignore" in command("predict", card, "-", stdin="1,2.5,a\n2,2.5,b\n")[2]


def test_predict_on_the_layout_of_a_file_without_names(command, tmp_path):
    text = "71,1,p\n15,2,p\n44,3,q\n"
    command("fit", "-", "--ignore", 1, "-o", card := tmp_path / "card.json", stdin=text)
    for rows in text, "71,1\n15,2\n44,3\n", "1\n2\n3\n":
        assert command("predict", card, "-", "--only", stdin=rows)[1] == "p\np\nq\n"


def test_predict_names_undecided_lines(command, card):
    code, output, notes = command("predict", card, "-", "--scores", stdin="dose,ward\n2.5,c\n")
    assert (code, output) == (0, "dose,ward,prediction,score\n2.5,c,?,?\n") and "line 2" in notes


def test_formulas_stay_text(command, tmp_path):
    text = "=1+1,y\n@x,=A1\n-b,+c\n@x,=A1\n-b,+c\n"
    command("fit", "-", "-o", card := tmp_path / "card.json", stdin=text)
    assert command("predict", card, "-", "-o", saved := tmp_path / "out.csv", stdin=text)[:2] == (0, "")
    assert saved.read_text().split()[:3] == ["'=1+1,y,prediction", "'@x,'=A1,'=A1", "'-b,'+c,'+c"]


def test_the_data_are_never_overwritten(command, tmp_path):
    (data := tmp_path / "data.csv").write_text("dose,works\n1,no\n2,yes\n")
    card = tmp_path / "card.json"
    assert command("fit", data, "-o", card)[0] == 0
    for words in (["fit", data, "-o", data], ["fit", data, "--proof", data], ["predict", card, data, "-o", card]):
        code, _, errors = command(*words)
        assert code == 2
        assert "would replace the input" in errors
    assert command("predict", card, data, "--only", "-o", "-")[1] == "prediction\nno\nyes\n"


def test_a_last_column_of_one_value_is_not_the_class(command):
    code, _, errors = command("fit", "-", stdin="dose,works,remark\n1,no,checked\n2,yes,checked\n")
    assert code == 2
    assert "only the class 'checked'" in errors


def test_a_class_in_another_letter_case_is_pointed_out(command):
    errors = command("fit", "-", "--positive", "yes", stdin="dose,works\n1,no\n2,yes\n3,Yes\n")[2]
    assert "line 4, column 'works' has 'Yes', which is not the same as 'yes'" in errors


def test_cuts_on_serial_numbers_are_pointed_out(command):
    text = "".join(f"{1000 + i},{i % 3},{i >= 12}\n" for i in range(24))
    assert "column 'x1' has cuts; if it is an id" in command("fit", "-", stdin=text)[2]
    assert "an id" not in command("fit", "-", "--use", "1", stdin=text)[2]


def test_a_repeated_header_is_no_row(command):
    code, _, errors = command("fit", "-", "--positive", 1, stdin="a,b,y\n1,5,0\n2,6,1\na,b,y\n4,4,1\n")
    assert code == 2
    assert "line 4 repeats the header" in errors


def test_classes_that_are_numbers_go_by_value(command, tmp_path):
    card = tmp_path / "card.json"
    assert "with 1 cut." in command("fit", "-", "--positive", 1, "-o", card, stdin="a,y\n1,0\n2,1.0\n3,1\n")[1]
    assert "2 of 2 rows" in command("predict", card, "-", "--label", "y", stdin="a,y\n1,0.0\n5,1.0\n")[2]
    assert "line 2 has the class 'no'" in command("predict", card, "-", "--label", "y", stdin="a,y\n1,no\n")[2]


@pytest.mark.parametrize(
    ("training", "options", "new", "expected"),
    [
        ("a,y\n0.05,no\n0.8,yes\n", [], "a\n5%\n", "has '5%', but the column is read with no percent sign"),
        ("a,y\n5%,no\n80%,yes\n", [], "a\n0.8\n", "has '0.8', but the column is read with the sign %"),
        ("a,y\n5%,no\n80%,yes\n", [], "a\n70 %\n", "yes"),
        ("a;b;y\n1,5;x;no\n1,9;x;yes\n", [], "a\n1,8\n", "yes"),
        ("a,y\n$5,no\n$80,yes\n", [], "a\n70\n", "yes"),
        ("a,y\n$5,no\n$80,yes\n", [], "a\n€70\n", "is read with the sign $"),
        ("a;y\n850,00;no\n1.200,00;yes\n", [], "a\n1.200\n", "yes"),
        ("a;y\n850,5;no\n1200,5;yes\n", [], "a;b\n1,200;x\n", "no"),
        ("a;y\n850,5;no\n1200,5;yes\n", [], "a,b\n1.200,0.5\n", "may be a decimal or thousands"),
        ('a,y\n850.5,no\n"1,200",yes\n', [], "a;b\n1,200;x\n", "yes"),
        ("a;y\n850;no\n1,200;yes\n", ["--decimal", "point"], "a;b\n2,500;x\n", "yes"),
        ("a;y\n850;no\n1200;yes\n", [], "a;b\n1.200;x\n", "may be a decimal or thousands"),
        ("a,y\n1,no\n5,no\n-99,yes\n", ["--missing=-99"], "a\n-99.0\n", "yes"),
        ("a,y\nx,no\nnone,yes\n", ["--missing=none", "--header"], "a\nnone\n", "yes"),
        ("a,y\nFALSE,no\nTRUE,yes\n", [], "a\n1\n", "yes"),
        ("a,y\n0,no\n1,yes\n", [], "a\nTrue\n", "yes"),
        ("a,y\n2024-01-05,no\n2024-03-01,yes\n", [], "a\n2025-01-01\n", "yes"),
    ],
)
def test_new_rows_are_read_as_the_training_rows_were(command, tmp_path, training, options, new, expected):
    card = tmp_path / "card.json"
    assert command("fit", "-", "-o", card, *options, stdin=training)[0] == 0
    code, output, errors = command("predict", card, "-", "--only", stdin=new)
    assert output == f"prediction\n{expected}\n" if expected in ("yes", "no") else code == 2 and expected in errors


@pytest.mark.parametrize("rows", ["850;no 990;no 1,200;yes 2,500;yes", "850;no 1.200;yes", "850|no 1.200|yes"])
def test_thousands_or_decimals_are_not_guessed(command, rows):
    code, _, errors = command("fit", "-", stdin=rows.replace(" ", "\n"))
    assert code == 2 and "may be a decimal or thousands" in errors


def test_a_failed_fit_keeps_a_good_card(command, card):
    before = card.read_text()
    code, _, notes = command("fit", "-", "-o", card, stdin=XOR)
    assert code == 1 and "left as it was" in notes
    assert command("fit", "-", "-o", card, "--proof", card, stdin=CLEAN)[0] == 2
    assert card.read_text() == before


def test_proofs_name_their_cuts_and_are_checked_against_the_data(command, tmp_path):
    (data := tmp_path / "doses.csv").write_text(text := "works;dose\nno;1,5\nyes;3\nno;7\n")
    proof, card = tmp_path / "proof.json", tmp_path / "card.json"
    assert command("fit", data, "--label", "works", "--cuts", "dose=5", "--proof", proof)[0] == 1
    assert "no scorecard with these cuts (dose >= 5) classifies" in command("verify", proof)[1]
    assert command("verify", proof, "--against", data)[0] == 0
    assert command("verify", proof, "--against", "-", stdin=text.replace("3", "4"))[0] == 1
    command("fit", data, "--label", "works", "--proof", proof, "-o", card)
    for saved in proof, card:
        assert "classifies 3 of the 3 rows" in command("verify", saved, "--against", data)[1]
        code, output, _ = command("verify", saved, "--against", "-", stdin=text + "yes;9\n")
        assert code == 1 and "line 5" in output


NOISY = "age,smoker,n,ill\n" + "".join(
    f"{age},{'yes' if age % 3 else 'no'},{1 + age % 2},{int((age >= 60 and age % 3 > 0) != (age % 17 == 0))}\n"
    for age in range(20, 100)
)


def test_a_short_card_with_all_options(command, tmp_path):
    options = [
        "--max-terms=2",
        "--max-points=3",
        "--sample-weight=n",
        "--class-weight=1=2",
        "--direction=age=increasing",
    ]
    code, output, _ = command("fit", "-", *options, "--cross-validate", "-o", card := tmp_path / "c.json", stdin=NOISY)
    assert code == 0 and "_____" in output and "76 of 80 rows are classified correctly, with 2 terms." in output
    assert 85 < float(output.split("cross-validation, ")[1].split("%")[0]) <= 95
    assert load(card).columns == ("age", "smoker")
    new = "age,smoker\n70,yes\n30,yes\n70,rarely\n"
    lines = command("predict", card, "-", "--only", "--risks", "--explain", stdin=new)[1].splitlines()
    assert [line.split(",")[2:] for line in lines] == [
        ["reason", "counterfactual"],
        ["age >= 60.5 and smoker = yes", "age < 60.5"],
        ["age < 60.5", "age >= 60.5"],
        ["?", "?"],
    ]
    assert float(lines[1].split(",")[1]) > 0.5 > float(lines[2].split(",")[1])


def test_cross_validation_sees_through_a_card_that_learns_noise(command):
    text = "".join(f"{i},{i % 2}\n" for i in range(60))
    _, output, notes = command("fit", "-", "--cross-validate", 3, "--effort", 0, stdin=text)
    assert "60 of 60 rows" in output and float(output.split("cross-validation, ")[1].split("%")[0]) < 50
    assert notes.count("--max-terms") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--sample-weight smoker", "in place of a number"),
        ("--direction age", "as in age=increasing"),
        ("--class-weight 1=much", "class_weight must have numbers"),
        ("--cross-validate 1", "from 2 to 80 folds"),
    ],
)
def test_bad_options(command, options, message):
    code, _, errors = command("fit", "-", "--max-terms", 2, *options.split(), stdin=NOISY)
    assert code == 2 and message in errors


@pytest.mark.parametrize(("text", "cuts"), [(EUROPEAN, "dose=2,5"), (CLEAN, "dose=10,000")])
def test_a_comma_that_may_be_within_a_cut_is_refused(command, text, cuts):
    status, _, error = command("fit", "-", "--cuts", cuts, stdin=text)
    assert status == 2 and "once for each cut" in error
    assert command("fit", "-", "--cuts", "dose=2.0,3.0", "--cuts", "dose=100", stdin=text)[0] == 0


def test_a_card_without_names_does_not_take_the_first_columns_under_a_header(command, tmp_path):
    command("fit", "-", "-o", path := tmp_path / "card.json", stdin="1,5,no\n2,5,yes\n")
    text = "id,u,v\n7,1,5\n"
    status, _, error = command("predict", path, "-", stdin=text)
    assert status == 2 and "--ignore" in error
    _, output, note = command("predict", path, "-", "--ignore", "id", "--only", stdin=text)
    assert output.split() == ["prediction", "no"] and "x1 from column 2" in note


def test_cross_validation_is_reported_without_a_card_too(command):
    status, output, _ = command("fit", "-", "--cross-validate", "2", stdin=XOR)
    assert status == 1 and "By 2-fold cross-validation" in output


def test_the_mark_0_leaves_false_alone(command):
    output = command("fit", "-", "--missing", "0", stdin="smokes,class\nfalse,no\ntrue,yes\n0,yes\n")[1]
    assert "smokes = false" in output


def test_a_slip_in_a_class_is_reported(command):
    status, _, note = command("fit", "-", "--positive", "ill", stdin=CLEAN.replace("1500,b,ill", "1500,b,ill."))
    assert status == 0 and "['ill.', 'well'] count as one" in note


@pytest.mark.parametrize("mark", ["99.90", "00", "1e9"])
def test_a_mark_for_missing_that_floats_would_respell(command, mark):
    output = command("fit", "-", "--json", "--missing", mark, stdin=f"a,y\n0,no\n2,no\n{mark},yes\n")[1]
    assert from_json(output).terms == {"a missing": 1}


def test_a_file_without_a_header_is_read_in_the_layout_of_the_training_file(command, tmp_path):
    rows, card = "1,50,0\n2,10,0\n3,60,1\n4,20,1\n", tmp_path / "card.json"
    command("fit", "-", "--use", "2,1", "-o", card, stdin=rows)
    assert command("predict", card, "-", "--label", 3, "--only", stdin=rows)[1].split() == list("0011")
    command("fit", "-", "-o", card, stdin=f"x3,x1,y\n{rows}")  # typed names say nothing of the layout
    assert "cannot be matched by name" in command("predict", card, "-", stdin=rows)[2]


def test_a_first_row_with_the_mark_of_the_card_is_data(command, tmp_path):
    command("fit", "-", "--missing", "none", "-o", tmp_path / "card.json", stdin="1,0\n2,0\nnone,1\n")
    assert command("predict", tmp_path / "card.json", "-", "--only", stdin="none\n1\n2\n")[1].split() == list("100")


def test_a_card_without_terms_predicts(command, tmp_path):
    rows, card = "a,y\n1,no\n1,no\n1,yes\n", tmp_path / "card.json"
    command("fit", "-", "--max-terms", 1, "-o", card, stdin=rows)
    assert command("predict", card, "-", "--only", stdin=rows)[1].split() == ["prediction", "no", "no", "no"]
    assert command("verify", card, "--against", "-", stdin=rows)[0] == 0


def test_predictions_are_printed_in_utf_8(card, tmp_path, monkeypatch):
    (tmp_path / "new.csv").write_text("größe,dose,ward\n1,2,a\n", encoding="utf-8")
    monkeypatch.setattr("sys.stdout", stream := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["predict", str(card), str(tmp_path / "new.csv")]) == 0
    assert stream.buffer.getvalue().decode().startswith("größe,")


def test_the_unit_of_a_long_column_is_found_between_regular_gaps(command):
    rows = "a,y\n" + "".join(f"{i}%,{i > 2000}\n" if i % 3 else "0,False\n" for i in range(4200))
    assert from_json(command("fit", "-", "--json", stdin=rows)[1]).axes[0].notation.unit == "%"
    assert "the sign $" in command("fit", "-", stdin=rows.replace("1%", "1€").replace("%", "$"))[2]


def test_a_sign_may_follow_the_currency(command):
    assert from_json(command("fit", "-", "--json", stdin="a,y\n$-5,0\n$-3,1\n-$1,1\n")[1]).cuts == (("a", -4),)


def test_one_column_of_a_file_does_not_stand_for_two_of_the_card(command, tmp_path):
    command("fit", "-", "-o", tmp_path / "card.json", stdin="A,a,y\n1,5,0\n2,5,1\n1,6,1\n")
    assert "needs a column 'A'" in command("predict", tmp_path / "card.json", "-", stdin="a\n1\n")[2]


def test_the_proof_can_be_printed(command):
    assert from_json(command("fit", "-", "--proof", "-", stdin=CLEAN)[1]).verify()
    assert "both be printed" in command("fit", "-", "--proof", "-", "--json", stdin=CLEAN)[2]
