"""What a text means, where notations disagree.

A textbook's + is OR and an algebraist's is XOR; ^ is XOR or a power. The text is parsed in every ordinary way. It is
accepted if all the readings that succeed give one function, and otherwise it is refused with two of them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from thelma_sym._backend import formula_comparison
from thelma_sym._backend.evaluation import Tables
from thelma_sym._backend.formula import Formula
from thelma_sym.core.arithmetic import Sum
from thelma_sym.core.names import Names
from thelma_sym.core.parsing import (
    LETTER,
    OPERATOR_WORDS,
    RELATIONS,
    TEXTBOOK_OR,
    BracketsMissing,
    Parser,
    PolynomialParser,
)
from thelma_sym.core.tokens import GAP_ONE, MONOMIAL, NUMBER, is_name, tokenize, without_comments
from thelma_sym.errors import InputError, LimitExceeded, brief

#: Two readings of up to this many variables are compared on their tables, which take a millisecond.
_COMPARED_AS_TABLES = 16
_POLYNOMIAL_SIGNS = {"+", "-", "*", "**", "^", "xor", "(", ")", GAP_ONE}
#: What may stand on one side of a definition: y, y[0], F' or F(a,b).
_FUNCTION_NAME = re.compile(r"[\w\[\]]+'?(\([\w\[\],]+\))?")


class Reading(NamedTuple):
    """One way to read a text: the signs that it takes for others, and how a message describes it."""

    replacements: dict[str, list[str]]
    meaning: str
    parser: type[Parser] = Parser


_OR = {"+": [TEXTBOOK_OR]}
_XOR = {"+": ["xor"]}
_NOT = {"not": ["~"]}
_LESS = {"<-": ["<", "-"]}

_PLUS_AS_OR = Reading(_OR | _NOT, "+ is OR in textbooks (write | for that)")
_PLUS_AS_XOR = Reading(_XOR | _NOT, "+ is XOR in algebra (write xor for that, or use from_polynomial)")
_POLYNOMIAL = Reading({}, _PLUS_AS_XOR.meaning, PolynomialParser)
_CARET_AS_XOR = Reading(_OR, "^ is XOR in logic (write xor for that, and | for OR)")
_CARET_AS_POWER = Reading({}, "^ is a power in algebra (write ** for that, or use from_polynomial)", PolynomialParser)
_TIGHT_NOT = Reading(_NOT, "'not' may negate only the next operand (write ~ for that)")
_LOOSE_NOT = Reading(_LESS, "'not' negates the whole comparison in Python (put that in brackets)")
_LEFT_ARROW = Reading(_OR | _NOT | {"<-": ["←"]}, "<- may be an implication (write b -> a for a <- b)")
_LEFT_ARROW_AMONG_SUMS = Reading(_NOT | {"<-": ["←"]}, _LEFT_ARROW.meaning)
_LESS_THAN_MINUS = Reading(_NOT | _LESS, "<- may be 'less than minus' (write < - with a blank)")
_EQUAL_SUMS = Reading(_NOT, "the equation may count ones (write == for that)")
_EQUAL_TRUTHS = Reading(_OR | _NOT | {"=": ["<->"]}, "in textbooks + is OR (write | and <-> for that)")
_EQUAL_PARITIES = Reading(_XOR | _NOT | {"=": ["<->"]}, "in algebra + is XOR (write xor and <-> for that)")


def parse_polynomial(text: str) -> Formula:
    """The formula of a polynomial over GF(2), such as ``a*b + c + 1``."""
    return PolynomialParser(tokenize(text), len(text)).formula()


def parse(text: str, variables: Names | None = None) -> Formula:
    """The formula of a text in any notation, if it has only one meaning.

    >>> parse("x + y*z")
    Traceback (most recent call last):
    thelma_sym.errors.InputError: 'x + y*z' has two readings that give different functions: + is OR in textbooks
    (write | for that), but + is XOR in algebra (write xor for that, or use from_polynomial)
    """
    tokens = tokenize(text)
    if doubt := next(_doubts(without_comments(text), tokens), None):
        raise InputError(f"in {brief(text)}, {doubt}")
    tokens = _with_products_split(text, tokens, variables)
    found: list[tuple[Reading, Formula]] = []
    errors = []
    for reading in _readings(tokens):
        replaced = _replaced(tokens, reading.replacements)
        try:
            found.append((reading, reading.parser(replaced, len(text), variables).formula()))
        except BracketsMissing as error:  # this does not rule the reading out, so no other may take its place
            raise InputError(str(error)) from None
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    (reading, formula), *others = found
    for other_reading, other_formula in others:
        if not _agree(formula, other_formula):
            raise InputError(
                f"{brief(text)} has two readings that give different functions: "
                f"{reading.meaning}, but {other_reading.meaning}"
            )
    if reading.parser is PolynomialParser:
        _refuse_weighted_sum(text, tokens)
    return formula


def _replaced(tokens: list[str], replacements: dict[str, list[str]]) -> list[str]:
    return [new for token in tokens for new in replacements.get(token, (token,))]


def _readings(tokens: list[str]) -> list[Reading]:
    """The ordinary readings of a text."""
    signs = {token for token in set(tokens) if not is_name(token) and not NUMBER.fullmatch(token)}
    # Polynomials have no negation. Yet whoever writes | for OR may mean something else by +.
    is_textbook = "|" not in signs and signs & {"~", "not", "'"}
    loose_not = [_LOOSE_NOT] if "not" in signs else []
    if "<-" in signs:
        return [_LEFT_ARROW_AMONG_SUMS if signs & RELATIONS else _LEFT_ARROW, _LESS_THAN_MINUS, *loose_not]
    if signs & RELATIONS == {"="} and "+" in signs:
        return [_EQUAL_SUMS, _EQUAL_TRUTHS, *loose_not, *([] if is_textbook else [_EQUAL_PARITIES])]
    # In a + b => 1 the arrow is a slip for >=, and the sum must not pass for an OR.
    if signs & RELATIONS or _precedes_number("=>", tokens):
        return [_TIGHT_NOT, *loose_not]
    may_be_polynomial = signs <= _POLYNOMIAL_SIGNS and signs - {"^", "xor", "(", ")"}
    if may_be_polynomial and "^" not in signs and signs != {"*"}:
        return [_PLUS_AS_OR, _POLYNOMIAL]
    if may_be_polynomial and _precedes_number("^", tokens):
        return [_CARET_AS_XOR, _CARET_AS_POWER]
    return [_PLUS_AS_OR] if is_textbook or "+" not in signs else [_PLUS_AS_OR, _PLUS_AS_XOR]


def _precedes_number(sign: str, tokens: list[str]) -> bool:
    """Whether this sign stands anywhere before a number."""
    return sign in tokens and any(left == sign and NUMBER.fullmatch(right) for left, right in pairwise(tokens))


def _agree(first: Formula, second: Formula) -> bool:
    """Whether two formulas are known to be the same function."""
    names = first.names()
    if set(names) != set(second.names()):
        return False
    if len(names) <= _COMPARED_AS_TABLES:
        return Tables(names).evaluate(first) == Tables(names).evaluate(second)
    if formula_comparison.sample(first, names) != formula_comparison.sample(second, names):
        return False
    try:
        return formula_comparison.first_difference(first, second, names) is None
    except LimitExceeded:
        raise LimitExceeded(
            "this text has two readings, which are too large to compare; write | for OR, xor for XOR and ~ for NOT"
        ) from None


def _doubts(text: str, tokens: list[str]) -> Iterator[str]:
    """What may mean something that the parser has no reading for. Each comes with both meanings and their cures."""
    present = set(tokens)
    if "=" in present:
        for side in (tokens[: tokens.index("=")], tokens[tokens.index("=") + 1 :]):
            if side and is_name(side[0]) and _FUNCTION_NAME.fullmatch(head := "".join(side)):
                yield (
                    f"{brief(head)} may name the function (then leave it out, with the =) "
                    "or be one side of an equation (then write ==)"
                )
    if present & {"v", "V"} and "+" not in present:
        for left, middle, right in zip(tokens, tokens[1:], tokens[2:]):
            if middle in ("v", "V") and _is_product(left, middle) and _is_product(middle, right):
                yield f"{middle} may be OR (write | for that) or a factor (write & round it)"
    if "^" in present and present & RELATIONS and re.search(r"[\w\]]\s*\^\s*[0-9]", text):
        yield "^ may be XOR (write xor for that) or a power (leave it out, as 0 and 1 are their own powers)"
    if "^" in present and not present & {"&", "*"} and re.search("[∨¬→↔]", text):
        yield "^ may stand for ∧ (write & for that) or be XOR (write xor for that)"
    if "-" in present and not present & {"<-", *RELATIONS} and re.search(r"[+*·]\s*-\s*[^\W\d]", text):
        yield "- may be a negation (write ~ for that) or a sign (use from_polynomial)"
    if "~" in present and "+" not in present and re.search(r"[\w)'] ~ ", text) and _has_product(tokens):
        yield "~ may be equivalence (write <-> for that) or negate a factor (write & ~ for that)"
    if re.search(r"\N{COMBINING OVERLINE}\w+\N{COMBINING OVERLINE}", text):
        yield "one bar may negate a product (write (a b)' for that) or each of its letters (write a' b' for that)"
    if exponents := [token for token in present if "e" in token.lower() and NUMBER.fullmatch(token)]:
        # In 2e1 + 3e2 >= 4 the coefficients seem to be the only operands.
        has_only_e = all(re.fullmatch("[eE][0-9]*", name) for name in filter(is_name, present))
        if (has_only_e and "*" not in present and any(map(str.isalnum, exponents))) or _has_product(tokens):
            yield "e may be a variable or an exponent; write * after each coefficient"


def _is_product(left: str, right: str) -> bool:
    """Whether two tokens are the end of one operand and the start of another."""
    ends = is_name(left) or left in (")", "'") or bool(NUMBER.fullmatch(left))
    is_call = right == "(" and is_name(left) and not LETTER.fullmatch(left)
    return ends and (is_name(right) or right in ("(", "~", "not")) and not is_call


def _has_product(tokens: list[str]) -> bool:
    """Whether any two operands stand side by side."""
    infix = Parser.INFIX
    return any(_is_product(left, right) for left, right in pairwise(tokens) if left not in infix and right not in infix)


def _refuse_weighted_sum(text: str, tokens: list[str]) -> None:
    """Refuse a sum such as ``2*a + b``, which more likely lacks its threshold than is meant modulo 2."""
    total = None
    with suppress(InputError):
        total = Parser(tokens, len(text)).value()
    if isinstance(total, Sum) and "^" not in tokens and all(term.op == "var" for _, term in total.terms):
        weights = [weight for weight, _ in total.terms]
        if total.offset + sum(min(w, 0) for w in weights) < 0 or total.offset + sum(max(w, 0) for w in weights) > 1:
            raise InputError(
                f"{brief(text)} may be a weighted sum that lacks its threshold (write it as in 2*a + b >= 2), "
                "or a polynomial modulo 2 (use from_polynomial)"
            )


def _with_products_split(text: str, tokens: list[str], variables: Names | None) -> list[str]:
    """Textbooks write AB for A AND B. In their notation such a name is refused, unless ``variables`` decides it."""
    present = set(tokens)
    has_textbook_signs = (present & {"+", "'"} or "⊕" in text) and not present & {"&", "|", "*", *RELATIONS}
    # Whoever writes & or * for AND does not leave it out, as in AB ∨ C and x1x2 | x3.
    may_omit_and = not present & {"&", "*"} and ("∨" in text or any(map(MONOMIAL.fullmatch, present)))
    if not (has_textbook_signs or may_omit_and) and ("&" in present or not _has_product(tokens)):
        return tokens
    names = filter(is_name, present.difference(variables or (), OPERATOR_WORDS))
    spelled = {name: LETTER.findall(name) for name in names}
    spelled = {name: letters for name, letters in spelled.items() if len(letters) > 1 and "".join(letters) == name}
    split = {name: letters for name, letters in spelled.items() if set(letters) <= set(variables or ())}
    for name, letters in sorted(spelled.items()):
        if name not in split and _looks_like_product(letters, present):
            raise InputError(
                f"{brief(name)} may be one variable (then write & or * in every product and | for OR, or list it in "
                f"variables) or a product (then write {' '.join(letters)[:40]}, with blanks)"
            )
    return _replaced(tokens, split)


def _looks_like_product(letters: list[str], tokens: set[str]) -> bool:
    """Whether the letters of a name are likely variables, as in AD, x1x2 and wxz, and not a word, as in "clk"."""
    if len(set(letters)) < len(letters):
        return False
    have_indices = sum(len(letter) > 1 for letter in letters) > 1
    codes = [ord(letter[0]) for letter in letters]
    if tokens & RELATIONS:  # here words are common, as in 2 age + 3 bmi
        return have_indices or set(letters) <= tokens or all(high - low == 1 for low, high in pairwise(codes))
    are_neighbours = max(codes) - min(codes) <= len(codes) + 1
    is_like_a_term = "+" in tokens and (len(letters) == 2 or letters == sorted(letters))
    return have_indices or are_neighbours or is_like_a_term or not tokens.isdisjoint(letters)
