"""Writes to the terminal. Names come from files and links, so all text is made harmless first."""

import json
import re
import sys

# Control characters, line breaks, and the marks that reverse the direction of what follows.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: object) -> str:
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def complain(message: str) -> None:
    print("fracas:", "\n".join(map(harmless, message.split("\n"))), file=sys.stderr)


def print_verbatim(text: str) -> None:
    """Byte for byte into a file or a pipe."""
    if sys.stdout.isatty():
        print("\n".join(map(harmless, text.splitlines())))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())


def print_json(value: object) -> None:
    print(json.dumps(value))
