"""Text as TeX that pdflatex sets in any font encoding, and without bitmap fonts."""

import re
import unicodedata

from statcmp.drawing.text import code_point

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho "
    "varsigma sigma tau upsilon varphi chi psi omega"
)
_MATH = {chr(ord("α") + at): name for at, name in enumerate(_GREEK.split()) if name != "-"}
_MATH |= {letter: _MATH[letter.lower()].removeprefix("var").title() for letter in "ΓΔΘΛΞΠΣΥΦΨΩ"}
_MATH |= {"$": "$", "±": "pm", "≤": "leq", "≥": "geq", "×": "times", "∞": "infty", "·": "cdot"}
_MATH |= {"µ": "mu", "→": "rightarrow", "†": "dagger"}
_SYMBOLS = {symbol: rf"\ensuremath{{\{name}}}" for symbol, name in _MATH.items()}
_SYMBOLS |= {symbol: "\\" + symbol for symbol in "#%&_{}"}
_SYMBOLS |= {
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}",
    "`": "{`}", "[": "{[}", "]": "{]}", "*": "{*}", "−": r"\ensuremath{-}", "–": r"\textendash{}",
    "—": r"\textemdash{}", "’": "'", "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}",
    "ł": r"\l{}", "Ł": r"\L{}", "\n": " ", "\t": " ",
}  # fmt: skip
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", strict=True))


def to_tex(text: str) -> str:
    r"""Escape text, so that it prints as it reads.

    >>> print(to_tex("f_1 50% ü 10⁻⁸"))
    f\_1 50\% \"{u} 10\ensuremath{^{-8}}
    """
    escaped = re.sub(f"[{''.join(_RAISED)}]+|.", lambda match: _piece(match[0]), text, flags=re.S)
    return re.sub(r"([-',])(?=\1)", r"\1{}", escaped)  # TeX would join them into one sign


def _piece(piece: str) -> str:
    if piece[0] in _RAISED:
        return rf"\ensuremath{{^{{{''.join(map(_RAISED.__getitem__, piece))}}}}}"
    if piece in _SYMBOLS or " " <= piece <= "~":
        return _SYMBOLS.get(piece, piece)
    letter, *accents = list(unicodedata.normalize("NFD", piece))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return rf"\{_ACCENTS[accents[0]]}{{{letter}}}"
    return f"{{{code_point(piece)}}}"
