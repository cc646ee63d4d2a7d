"""The two ways in which a call can fail. "No" is neither: it is a falsy proof."""

import reprlib


class InputError(ValueError):
    """An argument or a file is not valid. The message names the cause and the cure."""


class LimitExceeded(RuntimeError):
    """The input is valid, but lies past a stated limit of size or effort."""


def brief(value: object) -> str:
    """A user's value, quoted and cut short for a one-line message."""
    if isinstance(value, int) and value.bit_length() > 200:
        return f"an integer of {value.bit_length()} bits"
    quoter = reprlib.Repr()
    quoter.maxstring = quoter.maxother = 60
    quoter.maxtuple = quoter.maxlist = 24
    text = " ".join(quoter.repr(value).split())
    return text if len(text) <= 240 else f"{text[:237]}..."  # nested values multiply the limits above
