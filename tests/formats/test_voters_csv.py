import io
from fractions import Fraction

import pytest

import thelma_sym as ts


def read(text, *column, **options):
    return ts.read_voters(io.StringIO(text), *column, **options)


@pytest.mark.parametrize(
    "text",
    [
        "state,people\nNew Red,1200500\nBlue,35\n",
        "New Red,1200500\nBlue,35\n",
        "Council of 2014\n\nState;2014\nNew Red;1.200.500\nBlue;35\nTotal;1.200.535\n",
        'votes,who\n"1,200,500",New Red\n35,Blue\n',
        "#\tname\tcode\tvotes\n1\tNew Red\tR\t1 200 500\n2\tBlue\tB\t35\n",
        ",who,votes\n0,New Red,1200500.0\n1,Blue,35\n",
    ],
)
def test_ways_to_list_voters(text):
    assert read(text) == {"New Red": 1200500, "Blue": 35}


def test_nameless_voters_and_several_weightings():
    assert read("votes\n3\n0.1\n") == {"x1": 3, "x2": Fraction(1, 10)}
    assert read("who,seats,votes\na,1,7\nb,2,9\n", "Votes") == {"a": 7, "b": 9}
    assert read('who,votes\na,"1,200"\nb,3\n', decimal=".") == {"a": 1200, "b": 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("who,seats,votes\na,1,7\nb,2,9\n", "--column"),
        ("who,votes\na,1\na,2\n", "two voters"),
        ("who,votes\na,1\nb,\nc,2\n", "line 3"),
        ("who,votes\na,1\nb,two\nc,2\n", "line 3"),
        ("who,votes\na,1\n,4\nc,2\n", "line 3"),
        ('who,votes\na,"1,200"\nb,3\n', "--decimal"),
        ("who,what\na,b\n", "no column of weights"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(ts.InputError, match=cause):
        read(text)
