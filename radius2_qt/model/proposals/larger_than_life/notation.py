"""Larger than Life as text, in the notations of MCell, of Kellie Evans, and HROT."""

import re
from dataclasses import replace

from radius2_qt.errors import Radius2Error
from radius2_qt.model.proposals.larger_than_life.neighbourhood import Neighbourhood
from radius2_qt.model.proposals.larger_than_life.proposal import NAME, LargerThanLife
from radius2_qt.model.proposals.larger_than_life.spans import Spans
from radius2_qt.model.proposals.proposal import Family

_NUMBER = r"[0-9]{1,12}+"
_RUN = rf"({_NUMBER})(?>(?:-|\.\.)({_NUMBER}))?+"
_RUNS = rf"(?>{_RUN}(?>,{_RUN})*+)?+"
_EVANS = re.compile(",".join([f"({_NUMBER})"] * 5))
_START = re.compile(r"R[0-9]+,")
_RULE = re.compile(
    rf"R(?P<radius>{_NUMBER}),C(?P<states>{_NUMBER}),(?:M(?P<middle>[01]),)?"
    rf"S(?P<survival>{_RUNS}),B(?P<birth>{_RUNS})"
    r"(?:,|,N(?P<letter>.)(?P<digits>[0-9A-F]*+)(?:,(?P<state_digits>[0-9A-F]++))?(?P<grid>[HL]?))?"
)


def read(text: str) -> LargerThanLife | None:
    text = text.upper()
    if numbers := _EVANS.fullmatch(text):
        text = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*numbers.groups())
    if not _START.match(text) or ":" in text:
        return None
    if not (found := _RULE.fullmatch(text)):
        raise Radius2Error(f"write {NAME} like R5,C0,S33-57,B34-45 or R5,C0,M1,S34..58,B34..45,NM")
    parts = found.groupdict("")
    shape = (parts["letter"] or "M", parts["digits"], parts["state_digits"], parts["grid"])
    birth, survival = _read_counts(parts["birth"]), _read_counts(parts["survival"])
    middle = int(parts["middle"]) if parts["middle"] else None
    proposal = LargerThanLife(
        Neighbourhood(int(parts["radius"]), *shape), birth, survival, max(2, int(parts["states"])), middle
    )
    if len(birth.runs) == len(survival.runs) == 1:
        return proposal
    # MCell's notation has no room for lists.
    return replace(proposal, listed_birth=proposal.birth, listed_survival=proposal.survival, middle=None)


def _read_counts(text: str) -> Spans:
    runs = [(int(first), int(last or first)) for first, last in re.findall(_RUN, text)]
    for first, last in runs:
        if first > last:
            raise Radius2Error(f"the counts from {first} to {last} run backwards")
    return Spans(runs)


FAMILY = Family(
    NAME,
    read,
    {
        "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
        "Bugsmovie": "R10,C0,M1,S123..212,B123..170,NM",
        "Globe": "R8,C0,M0,S163..223,B74..252,NM",
        "Majority": "R4,C0,M1,S41..81,B41..81,NM",
        "Waffle": "R7,C0,M1,S100..200,B75..170,NM",
        "Modern Art": "R10,C255,M1,S2..3,B3..3,NM",
    },
)
