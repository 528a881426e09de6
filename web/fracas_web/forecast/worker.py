"""What a worker runs. It is given one batch of fights at a time."""

import json

from fracas import Fault, FracasError
from fracas.content import adapter
from fracas.forecast import Forecast
from fracas.simulation import run_batch


def request(document: str, seed: int, numbers: range) -> str:
    return json.dumps([document, seed, numbers.start, numbers.stop])


def answer(asked: str) -> str:
    document, seed, first, end = json.loads(asked)
    try:
        part = run_batch(document, seed, "smart", range(first, end))
    except (Fault, FracasError) as error:
        return json.dumps(error.args)
    return adapter(Forecast).dump_json(part).decode()


def read(answered: str) -> Forecast:
    """Raises the `Fault` or the `FracasError` that stopped the batch."""
    if answered.startswith("["):
        parts = json.loads(answered)
        raise Fault(*parts) if len(parts) > 1 else FracasError(*parts)
    part: Forecast = adapter(Forecast).validate_json(answered)
    return part
