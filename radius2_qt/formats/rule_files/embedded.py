"""A rule's file within a pattern's text: after RLE, as Golly has it, or anywhere in a forum's post."""

import re

from radius2_qt.errors import TooLargeError
from radius2_qt.formats.common import wrapping
from radius2_qt.formats.common.chunks import GAP
from radius2_qt.formats.common.limits import MAX_PREAMBLE, MAX_PREAMBLE_LINES
from radius2_qt.model.proposals.rule_table.rule_file import RuleFile
from radius2_qt.model.rule import Rule

MOST_RULES = 100

#: In a format that nothing may follow, each line of the rule is a comment that begins with this.
_MARK = "|"
_START = re.compile(
    rf"(?m)(?:^{GAP}|(?<=\[code\])|(?<=<pre>)|(?<=<code>)|^(?P<mark>[#!]\{_MARK} ))@RULE[ \t]++(?P<name>\S++)"
)
_MARKED = re.compile(rf"(?>[#!]\{_MARK}.*+\n?)++")
_TAG = rf"(?i:\[/code\]|</pre>|</code>|^{GAP}(?:```|~~~|\[code\]|code:{GAP}select all))"
_LANDMARK = re.compile(
    rf"(?m)^{GAP}@(?P<section>[A-Z]\w*+)|(?P<tag>{_TAG})|^{GAP}(?:x{GAP}={GAP}[0-9]|\[M2\]|#MCell\b)"
)
_KNOWN_SECTIONS = ("TABLE", "TREE", "COLORS", "NAMES", "ICONS")
_PATTERNS_COMMENT = re.compile(r"#(?:CXRLE|[CNO])\b|$")


def split_rules(text: str) -> tuple[str, list[RuleFile]]:
    """The text with empty lines in place of its rules, and those rules."""
    if "@" not in text or "@RULE" not in text:  # one character is found many times as fast
        return text, []
    if len(text) <= MAX_PREAMBLE and not _START.search(text):
        unquoted = wrapping.unquoted(text)
        text = unquoted if _START.search(unquoted) else text
    kept: list[str] = []
    files: list[RuleFile] = []
    done = lines = 0
    while start := _START.search(text, done):
        if len(files) == MOST_RULES:
            raise TooLargeError(f"the text has more than {MOST_RULES} rules")
        marked = _MARKED.match(text, start.start())
        end = marked.end() if marked else _end_of_rule(text, start.end())
        before, rule = text[done : start.start()], text[start.start() : end]
        lines += before.count("\n")
        own = re.sub(r"(?m)^.. ?", "", rule) if marked else rule
        files.append(RuleFile(start["name"], own.strip(), skipped=lines))
        kept += [before, "\n" * min(rule.count("\n"), MAX_PREAMBLE_LINES // 2) if end < len(text) else ""]
        done, lines = end, lines + rule.count("\n")
    return "".join([*kept, text[done:]]), files


def rule_lines(rule: Rule | None, comment: str = "") -> str:
    """What ends a saved pattern, so that it needs no other file. `comment` begins each line."""
    if not (rule and rule.file):
        return ""
    text = rule.file.whole_text
    if not comment:
        return "\n" + text
    return "".join(f"{comment}{_MARK} {line}\n" for line in text.removesuffix("\n").split("\n"))


def _end_of_rule(text: str, start: int) -> int:
    """A rule's description may quote a pattern. Among its data, a pattern is what follows the rule."""
    following = _START.search(text, start)
    end = following.start() if following else len(text)
    has_data = is_in_data = False
    for found in _LANDMARK.finditer(text, start, end):
        if found["section"]:
            is_in_data = found["section"] in _KNOWN_SECTIONS
            has_data |= is_in_data
        elif found["tag"] and has_data:
            return found.start()
        elif is_in_data:
            end = found.start()
            while _PATTERNS_COMMENT.match(text[(above := text.rfind("\n", 0, end - 1) + 1) : end]):
                end = above
            break
    return end
