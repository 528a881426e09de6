"""What a worker runs. It is given one batch of fights at a time."""

import json

from fracas.content import adapter
from fracas.forecast import Forecast
from fracas.simulation import run_batch


def request(document: str, seed: int, numbers: range) -> str:
    return json.dumps([document, seed, numbers.start, numbers.stop])


def answer(asked: str) -> str:
    document, seed, first, end = json.loads(asked)
    part = run_batch(document, seed, "smart", range(first, end))
    return adapter(Forecast).dump_json(part).decode()


def read(answered: str) -> Forecast:
    part: Forecast = adapter(Forecast).validate_json(answered)
    return part
