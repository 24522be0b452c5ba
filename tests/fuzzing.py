"""Spoiling a reader's input, and reading it under a cap on time and memory."""

import sys
import tracemalloc

from starkeel.core.errors import StarkeelError

CALLS = 3_000_000  # of Python functions: a cap on time that does not depend on the machine
BYTES = 50_000_000
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2**63,
    10**30,
    0.5,
    float("nan"),
    "",
    "x" * 300,
    "\0",
    "٣",
    [],
    [[]],
    {},
    {"": {}},
]
ODD_TEXTS = [
    '"',
    "[",
    "]]",
    "{",
    "=",
    "\n",
    "\0",
    ".",
    "#",
    "9" * 5000,
    "[" * 3000,
    "a." * 300,
    "1e999",
    "²",
    "\ufeff",
]


def outcome(read, *arguments):
    """Whether it was read or refused. Any other exception fails the test."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1
        assert calls < CALLS

    tracer = sys.gettrace()
    tracemalloc.start()
    sys.settrace(count)
    try:
        read(*arguments)
        return "read"
    except StarkeelError as error:
        assert 10 < len(str(error)) < 1000
        return "refused"
    finally:
        sys.settrace(tracer)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < BYTES


def garbled(text, random):
    start = random.randrange(len(text))
    stop = start + random.choice([0, 1, 1, 20, len(text)])
    return (
        text[:start]
        + random.choice(["", text[start:stop] * 2, random.choice(ODD_TEXTS)])
        + text[stop:]
    )


def altered(data, random):
    """A copy in which one value, at any depth, is odd or gone."""
    if not data or not isinstance(data, dict | list) or random.random() < 0.1:
        return random.choice(ODD_VALUES)
    copy = data.copy()
    key = random.choice(list(data) if isinstance(data, dict) else range(len(data)))
    copy[key] = altered(data[key], random)
    if random.random() < 0.05:
        del copy[key]
    return copy
