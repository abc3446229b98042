"""The Lab's tables as CSV files."""

import csv
import io
from collections.abc import Iterable


def csv_bytes(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows((columns, *rows))
    return text.getvalue().encode()
