"""Cutting the text of a function into tokens: names, numbers, weighted rules and signs, each sign in one spelling."""

from __future__ import annotations

import re
from itertools import accumulate

from thelma_sym._backend.allowance import Allowance
from thelma_sym._backend.numbers import Exact, ratio, written
from thelma_sym.errors import InputError, LimitExceeded, brief

#: The documented limit on a text. One of this length is read in about ten seconds.
MAX_LENGTH = 20_000_000
#: The documented limit on the nesting of brackets.
MAX_DEPTH = 10_000

CONSTANTS = {"true": 1, "false": 0}
NAME = re.compile(r"[^\W\d]\w*+(?:\[[0-9]++\])?")
NUMBER = re.compile(r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?")
RULE = re.compile(r"\[[^\[\];:]*+[;:][^\[\];:]*+\]")
#: A name such as x1x2, which is more likely a product.
MONOMIAL = re.compile(r"([^\W\d_])_?[0-9₀-₉]+(?:\1_?[0-9₀-₉]+)+")
#: GAP writes the 1 of GF(2) like this.
GAP_ONE = "Z(2)"

# Each sign, with its other spellings. Word processors set some of them. The sign ^ may be XOR or a power, the word
# "not" may bind tightly or loosely, and <- may be one sign or two, so these stay apart until a reading decides.
_SPELLINGS = {
    "&": "&& and ∧",
    "|": "|| or ∨",
    "xor": "⊕ ⊻",
    "~": "! ¬",
    "not": "",
    "'": "’ ′ \N{COMBINING OVERLINE}",
    "->": "→ ⇒",
    "<->": "<=> ↔ ⇔",
    ">=": "≥",
    "<=": "≤",
    "!=": "≠",
    "-": "− –",
    "*": "· ⋅ ∙ ×",
}
_SIGN_OF = {spelling: sign for sign, others in _SPELLINGS.items() for spelling in (sign, *others.split())}
_LONG_SIGNS = r"<->|<=>|->|=>|<-|>>|<<|[<>=!]=|&&|\|\||\*\*"
_TOKEN = re.compile(rf"Z\(2\)|{NAME.pattern}|{NUMBER.pattern}|{_LONG_SIGNS}|{RULE.pattern}|\S")
#: The end of an operand on one line, and the start of one on the next.
_LINE_JOINT = re.compile(r"(\b\w++|['’′)\]])[^\S\n]*+\n\s*+(?=([^\W\d]\w*+|[(~¬]|!(?!=)))")


def without_comments(text: str) -> str:
    """The text without what follows # on each line."""
    return re.sub("#.*", "", text)


def is_name(text: str) -> bool:
    """Whether an expression can mention a variable of this name."""
    return bool(NAME.fullmatch(text)) and text.lower() not in CONSTANTS and text.lower() not in _SIGN_OF


def tokenize(text: str) -> list[str]:
    """The tokens of a text.

    >>> tokenize("NOT a ∧ [2; 1, 1]  # a comment")
    ['not', 'a', '&', '[2; 1, 1]']
    """
    if len(text) > MAX_LENGTH:
        raise LimitExceeded(f"an expression has at most {MAX_LENGTH:,} characters, and this one has {len(text):,}")
    if "\0" in text:
        raise InputError("the expression holds a NUL character")
    text = without_comments(text)
    if text.count("(") > MAX_DEPTH:
        depths = accumulate(1 if bracket == "(" else -1 for bracket in text if bracket in "()")
        if any(depth > MAX_DEPTH for depth in depths):
            raise LimitExceeded(f"an expression nests at most {MAX_DEPTH:,} brackets deep")
    if barred := re.search(r"\b[ĀāĒēĪīŌōŪūȲȳ]\b", text):
        raise InputError(f"{brief(barred.group())} may be a name or a negation; write a negation as in a' or ~a")
    if power := re.search("[⁰¹²³⁴-⁹]", text):
        raise InputError(f"unexpected {brief(power.group())}; write a power with **")
    # Two lines may hold two functions, and must not pass for a product.
    for joint in _LINE_JOINT.finditer(text) if "\n" in text else ():
        if not {"and", "or", "xor"} & {joint[1].lower(), joint[2].lower()} and joint[1].lower() != "not":
            raise InputError(f"an operator is missing between two lines, in {brief(joint[1] + ' ' + joint[2])}")
    tokens = _TOKEN.findall(text)
    if not tokens:
        raise InputError("the expression is empty")
    signs = {token: _SIGN_OF.get(token.lower(), token) for token in set(tokens)}
    return [signs[token] for token in tokens]


def weighted_rule(token: str, allowance: Allowance) -> tuple[list[Exact], Exact]:
    """The weights and the quota of a rule such as ``[4; 3, 2, 1]`` or ``[65%: 30 20 10]``."""
    quota_text, listed = (part.strip() for part in re.split("[;:]", token[1:-1].replace("−", "-")))
    # A comma may be a decimal mark, as in "2,5 1,5", or part thousands, as in "2,500, 1,500" and "1,000".
    groups = [group.rstrip(",") for group in listed.split()]
    may_be_one_number = re.compile(r"[^,]*(,[^,]+)?|[0-9]{1,3}(,[0-9]{3})+").fullmatch
    has_inner_comma = any("," in group.strip(",") for group in groups)
    has_thousands = re.search("[0-9],0[0-9]", listed)
    if has_thousands or (len(groups) > 1 and has_inner_comma and all(map(may_be_one_number, groups))):
        raise InputError(
            f"in {brief(token)} a comma may part two weights or stand inside one; part all weights alike, "
            "and write numbers as 2.5 and 2500"
        )
    pieces = re.split(r"\s*,\s*|\s+", listed.removesuffix(",")) if listed else []
    weights = [allowance.number(piece, f"each weight in {brief(token)}") for piece in pieces]
    quota = allowance.number(quota_text.removesuffix("%").strip(), f"the quota in {brief(token)}")
    allowance.scale([*weights, quota])
    if quota_text.endswith("%"):
        share = quota * sum(weights)
        return weights, ratio(share.numerator, 100 * share.denominator)
    are_votes = any(weights) and all(isinstance(weight, int) and weight >= 0 for weight in weights)
    if are_votes and 0 < quota < 1 and quota * sum(weights) > min(filter(None, weights)):
        raise InputError(
            f"the quota in {brief(token)} may be a number of votes or a share of them; "
            f"write 1 for the number, or {written(100 * quota)}% for the share"
        )
    return weights, quota
