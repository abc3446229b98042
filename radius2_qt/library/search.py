"""The library's search."""

import re


def matches(query: str, text: str) -> bool:
    """Whether every word of the query is in the text, whatever its case.

    A number must be there whole, and after the same word: "period 3" finds neither period 30 nor 3 cells.
    """
    plain = _plain(text)
    terms = re.findall(r"(?:[^\W\d]+ )?\d+|[^\W\d]+", _plain(query))
    return all(re.search(rf"(?<!\d){term}(?!\d)" if term[-1].isdigit() else term, plain) for term in terms)


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", re.sub("[,'’]", "", text.casefold())))
