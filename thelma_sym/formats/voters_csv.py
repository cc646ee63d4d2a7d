"""Lists of voters in CSV: a row for each, with a column of names and one or more columns of weights."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from thelma_sym._backend.files import File, read
from thelma_sym._backend.numbers import Exact, exact, written
from thelma_sym.core.names import default_names
from thelma_sym.errors import InputError, brief
from thelma_sym.formats.csv_table import CsvTable, is_number, read_table
from thelma_sym.formats.outputs import repeated

if TYPE_CHECKING:
    from thelma_sym.formats.data_csv import DataFile

#: Headings of the names, which show a header even if the weights are headed by a year.
_NAME_HEADING = re.compile(r"(?i)name|voter|member|member state|state|country|party|shareholder")
#: Headings of columns that only number the rows.
_NUMBER_HEADING = re.compile(r"(?i)|#|id|no\.?|nr\.?|rank|index")
#: What a row of totals is called. It may have no name.
_TOTAL = re.compile(r"(?i)|(?:grand )?totals?\b.*|sum")
#: A heading that is more likely a weight with a slip or a footnote, such as 48*, or a missing one. A year is none.
_SLIP = re.compile(r"(?i)[~<>≈(]?(?!(?:19|20)[0-9]{2}\b)[0-9]|(?:[-–—?]|n/?a)$")
_HEADER_CURE = "head the columns name and weight"
#: In a list of more voters than this, a first one with just half of all weight is more likely their total.
_LONG_LIST = 10


def read_voters(file: File, column: str | None = None, *, decimal: str | None = None) -> dict[str, Exact]:
    r"""Each voter's weight, by name. Without a column of names, the voters are x1 ... xn.

    ``column`` chooses among several columns of weights. ``decimal`` is "." or ",", where a number such as 1,200 could
    be read in both ways. 35% is read as 35. A last row that is called Total, and holds the sum, is left out.

    >>> from io import StringIO
    >>> read_voters(StringIO("party;seats \n Red;41 \n Blue;35 \n Total;76"))
    {'Red': 41, 'Blue': 35}
    """
    (weights,) = read_weightings(file, column, decimal).values()
    return {voter: exact(weight.removesuffix("%")) for voter, weight in weights.items()}


def read_weightings(
    file: File, column: str | None, decimal: str | None, conditions: str = ""
) -> dict[str, dict[str, str]]:
    """The one column of weights, or those that the ``conditions`` mention, as texts such as "71/2" or "35%"."""
    from thelma_sym.formats.data_csv import DataFile

    text = read(file)
    with text.named_in_errors():
        table = read_table(text.content)
        heads_names = any(map(_NAME_HEADING.fullmatch, table.header or table.rows[0]))
        data = DataFile(text.content, header=heads_names or table.header is not None, decimal=decimal)
        naming, weighing = _columns(data)
        voters = default_names(len(data.rows)) if naming is None else data.cells(naming)
        if twice := repeated(voters):
            raise InputError(f"two voters are called {brief(twice[0])}; rename one")

        mentioned = [j for j in weighing if data.names[j].lower() in conditions.lower()]
        chosen = (mentioned or weighing) if column is None else [data.position(column)]
        if not chosen:
            raise InputError("the table has no column of weights; give each voter a row with a name and a number")
        if len(chosen) > 1 and not conditions:
            listed = brief([data.names[j] for j in chosen])
            raise InputError(f"the table has the weights {listed}; choose one with column= or --column")
        if not heads_names:
            _refuse_lost_voter(text.content, table, chosen)
        return {data.names[j]: _weighting(data, j, voters) for j in chosen}


def _columns(data: DataFile) -> tuple[int | None, list[int]]:
    """The column of the names, if there is one, and the columns that may hold weights."""
    every, headings = range(len(data.names)), data.header or ["?"] * len(data.names)
    numeric = [j for j in every if 2 * sum(map(is_number, data.cells(j))) >= len(data.rows)]
    headed = [j for j in every if _NAME_HEADING.fullmatch(headings[j]) and numeric != [j]]
    worded = [j for j in every if j not in numeric and any(data.cells(j))]
    naming = next(iter(headed + worded), None)
    return naming, [j for j in numeric if j != naming and not _NUMBER_HEADING.fullmatch(headings[j])]


def _refuse_lost_voter(text: str, table: CsvTable, columns: list[int]) -> None:
    """Refuse a header or a title that may be the first voter, whose loss would change the power of all the others."""
    if table.header and any(_SLIP.match(table.header[j]) for j in columns):
        raise InputError(f"line {table.top} may be a header, or a voter whose weight is no number; {_HEADER_CURE}")
    if table.titles and not table.header:
        line = table.titles[-1]
        cells = text.split("\n")[line - 1].split(table.separator)
        if not cells[0].startswith("#") and (line + 1 == table.top or any(map(is_number, cells))):
            raise InputError(f"line {line} may be a title or a voter; {_HEADER_CURE}")


def _weighting(data: DataFile, j: int, voters: Sequence[str]) -> dict[str, str]:
    """The weights in one column by voter, without their total."""
    cells = data.table([j], [data.names[j]]).column(0, is_numeric=True)
    if None in (values := [cells.value(rank) for rank in cells.ranks]):
        raise InputError(f"line {data.lines[values.index(None)]} has no weight in {brief(data.names[j])}")
    weights = list(map(exact, values))
    is_alone_in_size = sum(1000 <= weight < 3000 for weight in weights) == 1
    if not data.header and 1900 < weights[0] < 2100 and is_alone_in_size:
        raise InputError(f"line {data.lines[0]} may be a header with a year; {_HEADER_CURE}")
    unit = "%" if any("%" in cell for cell in data.cells(j)) else ""
    voters = voters[: _count_voters(voters, weights, data.lines)]
    return {voter: written(weight) + unit for voter, weight in zip(voters, weights)}


def _count_voters(names: Sequence[str], weights: Sequence[Exact], lines: Sequence[int]) -> int:
    """The number of rows without a last one that is their total. A row that may be either is refused."""
    *others, last = weights
    # Rounded shares may miss their total by a little.
    has_total = bool(_TOTAL.fullmatch(names[-1])) and 99 * last <= 100 * sum(others) <= 101 * last
    count = len(names) - has_total
    for line, name in zip(lines, names[:count]):
        if _TOTAL.fullmatch(name):
            raise InputError(f"line {line} names no voter, and is no last row with the sum; rename or remove it")
    is_last_suspect = count > 3 and last == sum(others) and others != sorted(others)  # a rising list may end so
    is_first_suspect = count > _LONG_LIST and 2 * weights[0] == sum(weights)
    if not has_total and (is_last_suspect or is_first_suspect):
        raise InputError(
            f"line {lines[-1 if is_last_suspect else 0]} holds the sum of the others; remove it if it is their total, "
            "or add a last row called Total if it is a voter"
        )
    return count
