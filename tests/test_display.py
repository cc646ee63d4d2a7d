"""Every public value shows as safe, short and well-formed LaTeX and HTML: with plain names, awkward ones, and at size.

``python tests/test_display.py`` prints all that they show as JSON, for a browser or a TeX engine to render.
"""

import json
import re
from collections.abc import Mapping
from xml.etree import ElementTree

import pytest
import sympy
from samples import AWKWARD, GROUPS, group

import thelma_sym as ts

#: All the commands that the library writes. KaTeX, MathJax and LaTeX with amsmath know each of them.
COMMANDS = set(
    """backslash begin cdot cdots displaystyle end frac geq hat hline ldots left leq lfloor log mapsto mathbf
    mathrm mathtt neg oplus quad rfloor right sim sqrt sum text times varepsilon vdots vee wedge""".split()  # noqa: SIM905
)


def check_latex(text):
    assert len(text) < 12_000 and text.isprintable()
    assert set(re.findall(r"\\([A-Za-z]+|.)", text)) <= COMMANDS | set("\\{}$&#_%,;")
    bare = re.sub(r"\\[\\{}$&#_%]", "", text)
    assert not set(bare) & set("$#%~")
    assert not any(set(words) & set("\\_^&<>|") for words in re.findall(r"\\text\{(.*?)\}", bare))
    assert not re.search(r"\\\\ *[\[*]", text), "a bracket or a star after a line break is read as its option"
    assert not re.search(r"<[A-Za-z/!]", text), "a page would read a tag"
    stack = []
    for token in re.findall(r"\\(?:begin|end|left|right)\b|[{}]", bare):
        if closer := {"{": "}", r"\begin": r"\end", r"\left": r"\right"}.get(token):
            stack.append(closer)
        else:
            assert stack.pop() == token
        assert len(stack) < 60
    assert not stack


def check_html(text):
    assert len(text) < 60_000
    page = ElementTree.fromstring(f"<div>{text}</div>")
    assert {node.tag for node in page.iter()} <= {"div", "span", "table", "thead", "tbody", "tr", "th", "td"}
    assert all(len(piece) == 1 for piece in page.itertext() if "$" in piece or "\\" in piece)


def shown(value):
    """All that a notebook or sympy makes of a value."""
    forms = {"latex": sympy.latex(value)}
    return forms | ({"html": value._repr_html_()} if hasattr(value, "_repr_html_") else {})


@pytest.mark.parametrize("name", GROUPS)
def test_values_display(name, subtests):
    for label, value in group(name).items():
        with subtests.test(label):
            if label.startswith("samples") and not hasattr(value, "_repr_latex_"):
                continue  # a plain record
            forms = shown(value)
            check_latex(latex := forms["latex"])
            check_html(forms.get("html", ""))
            assert len(repr(value)) < 1100
            if hasattr(value, "_repr_latex_"):
                assert value._repr_latex_() == rf"$\displaystyle {latex}$"
            else:
                assert label.startswith("GAP"), "only GAP's objects show as GAP's text"
            assert sympy.latex([value]) == rf"\left[ {latex}\right]"
            assert name == "large" or isinstance(value, Mapping) or latex in sympy.latex({value: value})
            assert len(sympy.pretty([value], wrap_line=False)) < 30_000


def test_a_long_obstruction_keeps_the_start_of_each_side():
    assert re.findall(r"text\{(true|false|sum)\}", sympy.latex(group("large")["obstruction"])) == [
        "true",
        "false",
        "sum",
    ]


def test_names_are_spelled_out():
    element = ts.ThresholdElement([1] * 5, 1, AWKWARD[:5])
    assert sympy.latex(element) == (
        r"\text{a}{\_}\text{b}{\%} + {<}\text{b}{>} + \text{=1+1} + {\$}\text{x}{\$} + {\backslash}\text{input} \geq 1"
    )
    header = ElementTree.fromstring(ts.TruthTable(element)._repr_html_()).iter("th")
    assert ["".join(cell.itertext()) for cell in header] == ["row", *AWKWARD[:5], "f"]


if __name__ == "__main__":
    print(json.dumps({f"{name}: {label}": shown(value) for name in GROUPS for label, value in group(name).items()}))
