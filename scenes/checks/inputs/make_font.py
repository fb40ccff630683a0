#!/usr/bin/python3
"""make_font.py FILE writes a tiny TrueType font of capitals and digits, so that words look the same everywhere."""
import math
import struct
import sys
from pathlib import Path

EM, ASCENT, DESCENT = 1000, 850, -150
ADVANCE, BEARING, WIDTH, HEIGHT, PEN = 700, 120, 460, 700, 100

# Each word is a stroke through the keys of a numeric keypad: 7 8 9 on top, 1 2 3 on the baseline.
STROKES = {
    " ": "", "A": "14863 46", "B": "178531 45", "C": "9713", "D": "178621", "E": "9713 45", "F": "971 45",
    "G": "971365", "H": "17 39 46", "I": "79 82 13", "J": "9314", "K": "17 943", "L": "713", "M": "17593",
    "N": "1739", "P": "17964", "Q": "17931 53", "R": "179643", "S": "974631", "T": "79 82", "U": "7139",
    "V": "729", "W": "71539", "X": "19 37", "Y": "759 52", "Z": "7913",
    "0": "17931 19", "1": "782 13", "2": "796413", "3": "7931 56", "4": "746 93", "5": "974621", "6": "971364",
    "7": "792", "8": "17931 46", "9": "647931", ".": "12", ":": "12 45", "k": "17 643", "m": "1463 52",
    "\u00b0": "45874", "-": "46",
}
KERNING = {"AV": -90, "LT": -120, "TA": -90, "VA": -90}


def pack(layout, *values):
    return struct.pack(">" + layout, *values)


def place(key):
    row, column = divmod(int(key) - 1, 3)
    return BEARING + column * WIDTH / 2, row * HEIGHT / 2


def bar(start, end):
    """A clockwise contour of (x, y, is on the curve), with rounded ends."""
    length = math.dist(start, end)
    dx, dy = ((b - a) / length * PEN / 2 for a, b in zip(start, end))
    corners = [(start, 0, 1), (end, 0, 1), (end, 2, 0), (end, 0, -1), (start, 0, -1), (start, -2, 0)]
    return [(round(x + along * dx - left * dy), round(y + along * dy + left * dx), along == 0)
            for (x, y), along, left in corners]


def outline(strokes):
    return [bar(place(a), place(b)) for stroke in strokes.split() for a, b in zip(stroke, stroke[1:])]


def ring():
    """The letter O, of control points alone."""
    def box(grow):
        left, right, low, high = BEARING - grow, BEARING + WIDTH + grow, -grow, HEIGHT + grow
        return [(left, low, False), (left, high, False), (right, high, False), (right, low, False)]
    return [box(PEN // 2), box(-PEN // 2)[::-1]]


def glyph(contours):
    if not contours:
        return b""
    xs, ys, on_curve = zip(*(point for contour in contours for point in contour))
    ends = [sum(map(len, contours[:i + 1])) - 1 for i in range(len(contours))]
    steps = [b - a for values in (xs, ys) for a, b in zip((0,) + values, values)]
    return padded(pack("5h", len(contours), min(xs), min(ys), max(xs), max(ys)) + pack(f"{len(ends)}HH", *ends, 0)
                  + bytes(on_curve) + pack(f"{len(steps)}h", *steps))


def padded(data):
    return data + bytes(-len(data) % 4)


def checksum(data):
    return sum(struct.unpack(f">{len(data) // 4}I", data)) % 2**32


def search_hints(count, size):
    power = count.bit_length() - 1
    return pack("3H", size << power, power, size * count - (size << power))


def cmap(letters):
    """Format 4, with a segment for each letter, and the closing one."""
    codes = [ord(letter) for letter in letters] + [0xffff]
    deltas = [(number - code) % 2**16 for number, code in zip([*range(1, len(codes)), 0], codes)]
    words = [*codes, 0, *codes, *deltas, *[0] * len(codes)]
    return (pack("4HI", 0, 1, 3, 1, 12) + pack("4H", 4, 14 + 2 * len(words), 0, 2 * len(codes))
            + search_hints(len(codes), 2) + pack(f"{len(words)}H", *words))


def kern(letters):
    pairs = b"".join(pack("2Hh", *(letters.index(letter) + 1 for letter in pair), amount)
                     for pair, amount in sorted(KERNING.items()))
    return pack("6H", 0, 1, 0, 14 + len(pairs), 1, len(KERNING)) + search_hints(len(KERNING), 6) + pairs


def tables():
    shapes = {"O": ring(), **{letter: outline(strokes) for letter, strokes in STROKES.items()}}
    letters = sorted(shapes)
    outlines = [outline("17931 19 37")] + [shapes[letter] for letter in letters]  # first, the missing letter
    glyphs = [glyph(contours) for contours in outlines]
    lefts = [min((x for contour in contours for x, _, _ in contour), default=0) for contours in outlines]
    most_contours = max(map(len, outlines))
    name = "Keypad".encode("utf-16-be")
    return {
        "cmap": cmap(letters),
        "glyf": b"".join(glyphs),
        "head": pack("4I2H2q4h2H3h", 0x10000, 0x10000, 0, 0x5f0f3cf5, 3, EM, 0, 0, 0, DESCENT, ADVANCE, ASCENT,
                     0, 8, 2, 1, 0),
        "hhea": pack("I3hH11hH", 0x10000, ASCENT, DESCENT, 0, ADVANCE, 0, 0, ADVANCE, 1, *[0] * 7, len(glyphs)),
        "hmtx": b"".join(pack("Hh", ADVANCE, left) for left in lefts),
        "kern": kern(letters),
        "loca": b"".join(pack("I", sum(map(len, glyphs[:i]))) for i in range(len(glyphs) + 1)),
        "maxp": pack("I14H", 0x10000, len(glyphs), 6 * most_contours, most_contours, 0, 0, 1, *[0] * 8),
        "name": pack("9H", 0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name,
        "post": pack("8I", 0x30000, *[0] * 7),
    }


def font():
    parts = tables()
    directory, body = pack("IH", 0x10000, len(parts)) + search_hints(len(parts), 16), b""
    starts = {}
    for tag, table in parts.items():
        starts[tag] = 12 + 16 * len(parts) + len(body)
        directory += pack("4s3I", tag.encode(), checksum(padded(table)), starts[tag], len(table))
        body += padded(table)
    whole = bytearray(directory + body)
    struct.pack_into(">I", whole, starts["head"] + 8, (0xb1b0afba - checksum(whole)) % 2**32)
    return whole


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    Path(sys.argv[1]).write_bytes(font())
