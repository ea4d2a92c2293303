"""How each character beyond ASCII is spelt with what the small font has."""

import unicodedata

from tminus_clock.display import icons

# The first and last code points of each run that the firmware can spell.
RUNS = (
    (0x00A0, 0x021F),
    (0x0386, 0x03CE),
    (0x0400, 0x045F),
    (0x0490, 0x0491),
    (0x1E00, 0x1EF9),
    (0x2000, 0x203A),
    (0x20AC, 0x20AC),
    (0x2190, 0x2193),
    (0x2212, 0x2212),
    (0x02BB, 0x02BC),
)

_LETTERS = """
α:a β:v γ:g δ:d ε:e ζ:z η:i θ:th ι:i κ:k λ:l μ:m ν:n ξ:x ο:o π:p ρ:r ς:s σ:s τ:t υ:y φ:f χ:ch ψ:ps
ω:o а:a б:b в:v г:g д:d е:e ё:yo ж:zh з:z и:i й:y к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:kh
ц:ts ч:ch ш:sh щ:shch ъ:' ы:y ь:' э:e ю:yu я:ya ђ:dj є:ye ѕ:dz і:i ї:yi ј:j љ:lj њ:nj ћ:c џ:dz ґ:g
ŋ:ng ŧ:t ĸ:q ŀ:l ŉ:'n ə:e ǝ:e ƒ:f ɛ:e ɔ:o ɓ:b ɗ:d ƙ:k
"""
_SIGNS = {
    "'": "‘’‚‛′´ʻʼ",
    '"': "“”„‟″«»",
    "-": "‐‑‒–—―−¬¯",
    "<": "‹←",
    ">": "›→",
    "*": "†‡¤",
    "c": "¢©",
    "R": "®",
    "Y": "¥",
    "S": "§",
    "u": "µ",
    "/": "÷",
    "|": "¦‖",
    "Ð": "Đ",
    "ss": "ẞ",
    icons.DOT: "·•‧",
    icons.MORE: "…",
    icons.UP: "↑",
    icons.DOWN: "↓",
}
_STAND_INS = dict(pair.split(":") for pair in _LETTERS.split()) | {
    sign: stand_in for stand_in, signs in _SIGNS.items() for sign in signs
}


def spell(char: str, drawn: set[str]) -> str:
    """ASCII and `drawn` characters: a letter with at most one mark, or a stand-in."""
    if char.isascii() or char in drawn:
        return char
    if char in _STAND_INS:
        return _STAND_INS[char]
    if char.lower() in _STAND_INS:
        return _STAND_INS[char.lower()].capitalize()
    if unicodedata.category(char) in ("Cf", "Mn"):
        return ""
    if char.isspace():
        return " "
    parts = unicodedata.normalize("NFKD", char)
    if parts == char:
        return "?"
    if not parts[0].isascii():
        return spell(parts[0], drawn)
    spelling = "".join(spell(part, drawn) for part in parts)[:2]
    return "?" if "?" in spelling or spelling[0] == " " else spelling
