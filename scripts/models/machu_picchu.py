"""The Andes, and what the Incas built there. Each stands on the origin."""

from dataclasses import replace

from nature import puff
from shape import Shape, ball, box, join, lathe, rod

GRANITE, THATCH, PALE_THATCH, SHADE, WHITE = 0xC9C2BE, 0xC99A48, 0xE3BC62, 0x47364A, 0xFFFFFF
FLEECE, FAWN, PINK, GOLD = 0xFFF4DE, 0xC98F5A, 0xE8458B, 0xFFCB45


def tapered(width: float, height: float, depth: float, colour: int, top: float) -> Shape:
    """A box whose top is `top` times as wide as its foot."""
    return box(width, height, depth, colour).bent(lambda p: (p[0] * (1 - (1 - top) * p[1] / height), p[1], p[2]))


def llama() -> Shape:
    leg = lathe([(0.07, 0), (0.13, 0.75)], 4, FAWN)
    body = box(0.62, 0.58, 1.15, FLEECE, 0.14).at(y=0.62) + box(0.16, 0.2, 0.2, FLEECE).at(y=1, z=-0.62)
    blanket = box(0.66, 0.36, 0.5, PINK).at(y=0.87, z=-0.08) + box(0.68, 0.38, 0.14, GOLD).at(y=0.86, z=-0.08)
    neck = lathe([(0.22, 0), (0.16, 0.85)], 5, FLEECE).turned(x=8).at(y=1, z=0.38)
    head = box(0.3, 0.26, 0.32, FLEECE).at(z=0.5) + box(0.18, 0.15, 0.2, FAWN).at(z=0.74)
    head += box(0.32, 0.06, 0.06, SHADE).at(y=0.14, z=0.58)
    ears = lathe([(0.07, 0), (0, 0.32)], 3, FAWN).turned(z=-10).at(0.1, 0.24, 0.42).paired()
    return (leg.at(0.19, 0, 0.38) + leg.at(0.19, 0, -0.38)).paired() + body + blanket + neck + (head + ears).at(y=1.72)


def house() -> Shape:
    """Stone gables stand proud of a steep thatch, and the door and windows narrow toward the top."""
    gables = tapered(3, 2.2, 0.4, GRANITE, 0.08).turned(y=90).at(1.8, 1.9).paired()
    thatch = tapered(3.6, 1.3, 3.3, THATCH, 0.42) + tapered(1.52, 0.9, 3.3, PALE_THATCH, 0.05).at(y=1.3)
    door = tapered(0.9, 1.45, 0.1, SHADE, 0.65).at(z=1.48) + box(1.1, 0.2, 0.16, WHITE).at(y=1.45, z=1.47)
    windows = tapered(0.5, 0.6, 3.04, SHADE, 0.65).at(1.25, 0.8).paired()
    lofts = tapered(0.6, 0.8, 4.04, SHADE, 0.65).turned(y=90).at(y=1.9)
    footing = box(4.12, 0.45, 3.02, 0xA9A3A6)
    return box(4, 1.9, 2.96, GRANITE) + footing + gables + thatch.turned(y=90).at(y=1.75) + door + windows + lofts


def quenua() -> Shape:
    def limb(height: float, lean: float, turn: float, seed: int) -> Shape:
        wood = lathe([(0.24, 0), (0.16, height * 0.35), (0.13, height * 0.7), (0.08, height)], 4, 0xB5583A, 0xCC7248)
        crooked = wood.bent(lambda p: (p[0] + lean * p[1] + 0.25 * (0.2 < p[1] / height < 0.5), p[1], p[2]))
        leaves = puff(0.95, 0x3F7F52, 0x74A95A, seed, 5).scaled(1.1, 0.55, 1.1).at(lean * height, height)
        return (crooked + leaves).turned(y=turn)

    return limb(2.7, 0.1, 0, 1) + limb(1.9, 0.5, 130, 2) + limb(1.6, 0.6, 260, 3)


def sugarloaf() -> Shape:
    profile = [(13, -0.5), (9.5, 4), (7.6, 9), (5.8, 14), (4, 18), (2.2, 20.6), (0, 21.6)]
    faces = lathe(profile, 9, 0x3F8258, 0x468A5A, 0x4C925C, 0x579C5E, 0x62A560).rough(0.9, 3).faces
    crags = {9, 13, 18, 22, 23, 25, 31, 35}
    peak = Shape(tuple(replace(face, colour=0x7C8E84) if i in crags else face for i, face in enumerate(faces)))
    return peak.at(1) + peak.scaled(0.58, 0.52, 0.58).turned(y=70).at(-7, -0.2, 3)


def gables() -> Shape:
    """A house that has no thatch yet."""
    end = (box(0.4, 1.9, 3, WHITE) + tapered(3, 2.2, 0.4, WHITE, 0.08).turned(y=90).at(y=1.9)).at(1.8)
    walls = end.paired() + join(box(3.2, 1.9, 0.4, WHITE).at(z=z) for z in (-1.3, 1.3))
    lofts = tapered(0.6, 0.8, 0.44, SHADE, 0.65).turned(y=90).at(1.8, 1.9).paired()
    windows = join(tapered(0.5, 0.6, 0.44, SHADE, 0.65).at(1.1, 0.8, z).paired() for z in (-1.3, 1.3))
    return walls.painted() + lofts + windows + tapered(0.9, 1.45, 0.44, SHADE, 0.65).at(z=1.3)


def pier() -> Shape:
    """It widens upward, so that the window between two of them narrows."""
    courses = box(2.3, 1, 2, WHITE, 0.07) + box(2.3, 1, 2, 0xF0EEF0, 0.07).at(y=1)
    return courses.bent(lambda p: (p[0] * (1 + 0.15 * p[1]), p[1], p[2])).painted()


def intihuatana() -> Shape:
    steps = box(3.2, 1.2, 3.2, 0xD8D4DC) + box(2.3, 0.5, 2.3, 0xEAE6EC).at(y=1.15)
    return (steps + tapered(1, 1.6, 0.7, WHITE, 0.7).at(y=1.6)).painted()


def sacred_rock() -> Shape:
    """A slab whose top repeats the line of the hills."""
    ridge = join(tapered(2.6, high, 1.5, WHITE, 0.2).at(x, 1.4) for x, high in ((-1.1, 0.8), (1.1, 0.8)))
    return (box(5, 1.5, 1.8, 0xD8D4DC) + ridge + tapered(3, 1.6, 1.6, WHITE, 0.15).at(y=1.4)).painted()


def rope_rail() -> Shape:
    """One side of a span of grass-rope bridge, 8 m long."""

    def sag(x: float) -> float:
        return 0.55 + x * x * 0.06

    length = rod(0.09, 1, PALE_THATCH, 4).turned(z=-90)
    cable = join(length.at(x) for x in range(-4, 4)).bent(lambda p: (p[0], p[1] + sag(p[0]), p[2]))
    ties = join(lathe([(0.04, 0), (0.04, sag(x))], 3, THATCH).at(x) for x in range(-3, 4))
    return cable + ties + box(0.4, 1.8, 0.4, GRANITE).at(4).paired()


def guinea_pig() -> Shape:
    coat = ball(0.22, FAWN, FAWN, FLEECE, FAWN, sides=6).scaled(1, 1.5, 1).turned(x=90).at(y=0.2)
    face = (box(0.05, 0.05, 0.05, SHADE).at(0.09, 0.26, 0.25) + box(0.1, 0.1, 0.03, PINK).at(0.13, 0.34, 0.15)).paired()
    return coat + face + rod(0.1, 0.22, GOLD, 5, 0).at(y=0.39, z=0.08)


def shapes() -> dict[str, Shape]:
    return {
        "llama": llama(),
        "inca-house": house(),
        "inca-gables": gables(),
        "inca-pier": pier(),
        "intihuatana": intihuatana(),
        "sacred-rock": sacred_rock(),
        "rope-rail": rope_rail(),
        "guinea-pig": guinea_pig(),
        "quenua": quenua(),
        "sugarloaf": sugarloaf(),
    }
