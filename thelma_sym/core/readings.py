"""What a text means, where notations disagree.

A textbook's + is OR and an algebraist's is XOR; ^ is XOR or a power; x101 is a variable or a truth vector. The text is
parsed in every ordinary way. It is accepted if all that succeed give one function, and else refused with two of them.
"""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from thelma_sym._backend import form_choice
from thelma_sym._backend.evaluation import Tables
from thelma_sym._backend.formula import Formula
from thelma_sym.core.arithmetic import Sum
from thelma_sym.core.names import Names
from thelma_sym.core.parsing import LETTER, OPERATOR_WORDS, RELATIONS, TEXTBOOK_OR, Parser, PolynomialParser
from thelma_sym.core.tokens import GAP_ONE, NUMBER, RULE, is_name, tokenize
from thelma_sym.errors import InputError, LimitExceeded, brief

#: Two readings of up to this many variables are compared on their tables, which take a millisecond.
_COMPARED_AS_TABLES = 16
_POLYNOMIAL_SIGNS = {"+", "-", "*", "**", "^", "xor", "(", ")", GAP_ONE}


class Reading(NamedTuple):
    """One way to read a text: the signs that it takes for others, and how a message describes it."""

    replacements: dict[str, list[str]]
    meaning: str = ""
    parser: type[Parser] = Parser


_AS_OR = Reading({"+": [TEXTBOOK_OR]}, "+ is OR in textbooks (write | for that)")
_AS_XOR = Reading({"+": ["xor"]}, "+ is XOR in algebra (write xor for that, or use from_polynomial)")
_CARET_AS_XOR = Reading({"+": [TEXTBOOK_OR]}, "^ is XOR in logic (write xor for that, and | for OR)")
_CARET_AS_POWER = Reading({}, "^ is a power in algebra (write ** for that, or use from_polynomial)", PolynomialParser)
_TIGHT_NOT = Reading({"not": ["~"]}, "'not' may negate only the next operand (write ~ for that)")
_LOOSE_NOT = Reading({}, "it negates the whole comparison in Python (put that in brackets)")
_LEFT_ARROW = Reading(
    {"<-": ["←"], "+": [TEXTBOOK_OR], "not": ["~"]}, "<- may be an implication (write b -> a for a <- b)"
)
_LESS_THAN_MINUS = Reading({"<-": ["<", "-"]}, "it may be 'less than minus' (write < - with a blank)")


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
    _refuse_doubtful_words(text, tokens)
    tokens = _with_products_split(tokens, variables)
    found: list[tuple[Reading, Formula]] = []
    errors = []
    for reading in _readings(tokens):
        replaced = _replaced(tokens, reading.replacements)
        try:
            found.append((reading, reading.parser(replaced, len(text), variables).formula()))
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    (reading, formula), (other_reading, other_formula) = found[0], found[-1]
    if len(found) > 1 and not _agree(formula, other_formula):
        raise InputError(
            f"{brief(text)} has two readings that give different functions: "
            f"{reading.meaning}, but {other_reading.meaning}"
        )
    if reading.parser is PolynomialParser:
        _refuse_weighted_sum(text, tokens)
    return formula


def _replaced(tokens: list[str], replacements: dict[str, list[str]]) -> list[str]:
    if replacements.keys().isdisjoint(tokens):
        return tokens
    return [new for token in tokens for new in replacements.get(token, (token,))]


def _readings(tokens: list[str]) -> list[Reading]:
    """The one or two ordinary readings of a text."""
    present = set(tokens)
    if "<-" in present:
        return [_LEFT_ARROW, _LESS_THAN_MINUS]
    # In a + b => 1 the arrow is a slip for >=, and the sum must not pass for an OR.
    slips = "=>" in present and any(left == "=>" and NUMBER.fullmatch(right) for left, right in pairwise(tokens))
    if slips or not present.isdisjoint(RELATIONS):
        return [_TIGHT_NOT, _LOOSE_NOT] if "not" in present else [Reading({})]
    signs = {token for token in present if not is_name(token) and not NUMBER.fullmatch(token)}
    if signs <= _POLYNOMIAL_SIGNS and signs - {"^", "xor", "(", ")"}:
        if "^" in signs:
            return [_CARET_AS_XOR, _CARET_AS_POWER]
        return [_AS_OR, _AS_XOR._replace(replacements={}, parser=PolynomialParser)] if signs != {"*"} else [_AS_OR]
    # Polynomials have no negation. Yet whoever writes | for OR may mean something else by +.
    is_textbook = "|" not in signs and not signs.isdisjoint(("~", "not", "'"))
    readings = [_AS_OR] if is_textbook or "+" not in signs else [_AS_OR, _AS_XOR]
    return [reading._replace(replacements={**reading.replacements, "not": ["~"]}) for reading in readings]


def _agree(first: Formula, second: Formula) -> bool:
    """Whether two formulas are known to be the same function."""
    names = first.names()
    if set(names) != set(second.names()):
        return False
    if len(names) <= _COMPARED_AS_TABLES:
        return Tables(names).evaluate(first) == Tables(names).evaluate(second)
    if form_choice.sample(first, names) != form_choice.sample(second, names):
        return False
    try:
        return form_choice.first_difference(first, second, names) is None
    except LimitExceeded:
        raise LimitExceeded(
            "this text has two readings, which are too large to compare; write | for OR, xor for XOR and ~ for NOT"
        ) from None


def _refuse_doubtful_words(text: str, tokens: list[str]) -> None:
    """Refuse the name of the function, the letter v as OR, and the variable e as an exponent."""
    head = "".join(tokens[: tokens.index("=")]) if "=" in tokens else ""
    if is_name(tokens[0]) and re.fullmatch(r"\w+(\(\w+(,\w+)*\))?", head):
        raise InputError(
            f"in {brief(text)}, {brief(head)} may name the function (then leave it out, with the =) "
            "or be one side of an equation (then write ==)"
        )
    if "v" in tokens and "+" not in tokens:
        for left, middle, right in zip(tokens, tokens[1:], tokens[2:]):
            if middle == "v" and (is_name(left) or left in ")'") and (is_name(right) or right in ("(", "~", "not")):
                raise InputError(f"in {brief(text)}, v may be OR (write | for that) or a factor (write & round it)")
    has_exponent = any("e" in token.lower() and NUMBER.fullmatch(token) for token in set(tokens))
    if has_exponent and any(NUMBER.fullmatch(left) and is_name(right) for left, right in pairwise(tokens)):
        raise InputError(f"in {brief(text)}, e may be a variable or an exponent; write * after each coefficient")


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


def _with_products_split(tokens: list[str], variables: Names | None) -> list[str]:
    """Textbooks write AB for A AND B. In their notation such a name is refused, unless ``variables`` decides it."""
    present = set(tokens)
    if present.isdisjoint(("+", "'")) or not present.isdisjoint(("&", "|", "*", *RELATIONS)):
        return tokens
    split = {}
    for name in sorted(filter(is_name, present.difference(variables or (), OPERATOR_WORDS))):
        letters = LETTER.findall(name)
        if len(letters) < 2 or "".join(letters) != name:
            continue
        if variables is not None and set(letters) <= set(variables):
            split[name] = letters
        elif _looks_like_product(letters, present):
            raise InputError(
                f"{brief(name)} may be one variable (then write & for AND and | for OR, or list it in variables) "
                f"or a product (then write {' '.join(letters[:9])}, with blanks)"
            )
    return _replaced(tokens, split)


def _looks_like_product(letters: list[str], tokens: set[str]) -> bool:
    """Whether the letters of a name are likely variables: they stand alone too, have indices, or are neighbours."""
    if len(set(letters)) < len(letters):
        return False
    if sum(len(letter) > 1 for letter in letters) > 1:
        return True
    codes = [ord(letter[0]) for letter in letters]
    are_neighbours = max(codes) - min(codes) <= len(codes) + 1  # as in AD and wxz; not as in "en" and "clk"
    return are_neighbours or not tokens.isdisjoint(letters)


def is_truth_vector(text: str) -> bool:
    """Whether a text is a truth vector and no expression. One that may be either is refused.

    >>> [is_truth_vector(text) for text in ("01x1", "x1x0", "x1", "[11; 10, 10, 1, 1]")]
    [True, True, False, False]
    """
    text = text.strip()
    if text and not text.strip("01"):
        return True
    if not re.fullmatch(r"[01xX\s,;_\[\]-]+", text) or re.fullmatch(r"[xX]([01]|_[01_]*|\[[01]+\])?", text):
        return False
    if RULE.fullmatch(text) and not re.search(r"[xX_]|\b0[01]|-(?![01])", text):
        return False
    entries = re.sub(r"[\s,;_\[\]]", "", text)
    is_table = len(entries).bit_count() == 1
    # A hexadecimal table with two equal digits would have been written with one, for a function of one input fewer.
    if re.fullmatch("0[xX](01|10)", text):
        raise InputError(
            f"{brief(text)} may be a hexadecimal table (read_hex reads that), "
            f"or a truth vector with a don't-care (write 0-{text[2:]} for that)"
        )
    item = r"(?:[xX](?:0|1[01]{0,2}|\[[01]+\])|[01])" if is_table else r"(?:[xX][01_]*(?:\[[01]+\])?|[01])"
    is_expression = "x" in text.lower() and re.fullmatch(rf"{item}(?:(?:\s*+-\s*+|\s++(?=[xX])){item})*+", text)
    if is_expression and is_table:
        raise InputError(
            f"{brief(text)} may be an expression (put brackets round it for that), "
            f"or a truth vector with don't-cares (write {brief(re.sub('[xX]', '-', entries))} for that)"
        )
    return not is_expression
