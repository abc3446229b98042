"""Keeps text as it stands where Qt would read markup in it. Such text may come from a file."""

import html

#: Characters. Qt takes seconds to lay out a very long line.
LONGEST_LINE = 1000


def plain_tip(text: str, *, wraps: bool = True) -> str:
    """Qt takes a tool tip for rich text if it looks like it. This one is shown line for line."""
    return f"<p style='white-space: {'pre-wrap' if wraps else 'pre'}'>{html.escape(text)}</p>"


def escape_mnemonics(text: str) -> str:
    """For a menu, a button or a tab, where a single & marks the next letter as its key."""
    return text.replace("&", "&&")


def strip_mnemonics(text: str) -> str:
    """The name in a menu's or a button's text, without its mnemonic and its dots."""
    return "&".join(part.replace("&", "") for part in text.split("&&")).removesuffix("…")


def folded(line: str, line_break: str = "\n") -> str:
    """In pieces of at most `LONGEST_LINE`."""
    return line_break.join(line[start : start + LONGEST_LINE] for start in range(0, len(line), LONGEST_LINE))
