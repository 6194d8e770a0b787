"""Plants, rocks, animals and clouds. Each stands on the origin."""

from shape import Face, Shape, Vec, ball, box, join, lathe, rod, sheet

BARK, PALE_BARK, WHITE, DARK = 0x8A5A3C, 0xB98A5A, 0xFFFFFF, 0x3B3040


def puff(radius: float, low: int, high: int, seed: int, sides: int = 6) -> Shape:
    profile = (
        [(0, -0.75), (0.85, -0.5), (1, 0.15), (0.55, 0.75), (0, 0.9)]
        if radius > 1.3
        else [(0, -0.8), (0.95, -0.35), (0.8, 0.5), (0, 0.85)]
    )
    return lathe([(r * radius, y * radius) for r, y in profile], sides, low, low, high).rough(radius * 0.12, seed)


def trunk(radius: float, height: float, colour: int = BARK) -> Shape:
    return lathe([(radius * 1.4, 0), (radius * 0.7, height * 1.1)], 4, colour)


def broadleaf(low: int, high: int) -> Shape:
    crown = puff(1.6, low, high, 1, 7).at(y=3) + puff(1.1, low, high, 2, 5).at(1.1, 2.3, 0.4)
    return trunk(0.26, 2) + crown + puff(1, low, high, 3, 5).at(-0.9, 2.3, -0.6)


def frond(length: float, width: float, rise: float, colour: int, tip: int) -> Shape:
    """A folded leaf that arches out along +Z."""
    root: Vec = (0, 0, 0)
    spine: Vec = (0, rise, length * 0.5)
    edge: Vec = (width, rise - width * 0.5, length * 0.5)
    end: Vec = (0, rise - length * 0.4, length)
    top = Shape((Face((root, spine, edge), colour), Face((spine, end, edge), tip)))
    return top.paired() + Shape((Face((root, edge, end), colour),)).paired()


def palm() -> Shape:
    stem = lathe([(0.32, 0), (0.21, 1.4), (0.18, 2.8), (0.15, 4)], 4, PALE_BARK, 0xA67848, PALE_BARK, 0xA67848)
    crown = frond(2.3, 0.42, 0.55, 0x3F9E4D, 0x6CC24F).around(6) + ball(0.3, 0x6B4432, sides=5, bands=2).at(y=-0.15)
    return stem.bent(lambda p: (p[0] + p[1] ** 2 * 0.04, p[1], p[2])) + crown.turned(z=-8).at(0.64, 4)


def pine() -> Shape:
    tiers = ((1.5, 0.9, 0x2C6B58), (1.15, 2.1, 0x357E62), (0.8, 3.2, 0x449468))
    boughs = (rod(radius, 1.9, colour, 7, 0).rough(0.08).turned(y=40 * y).at(y=y) for radius, y, colour in tiers)
    return trunk(0.2, 1.1) + join(boughs)


def cypress() -> Shape:
    profile = [(0, 0.4), (0.62, 1), (0.72, 2.2), (0.45, 3.9), (0, 5.4)]
    return trunk(0.14, 0.7) + lathe(profile, 6, 0x2F6238, 0x38703C, 0x467F3F, 0x5A9245).rough(0.08)


def parasol(height: float, low: int, high: int) -> Shape:
    """A tall tree with flat crowns."""
    crown = puff(2, low, high, 4, 7).scaled(1, 0.42, 1).at(y=height)
    bough = trunk(0.14, 1.9).turned(z=-48).at(y=height * 0.42)
    return trunk(0.28, height) + crown + bough + puff(1.2, low, high, 5).scaled(1, 0.45, 1).at(1.6, height * 0.42 + 1.4)


def sheep() -> Shape:
    fleece = puff(0.45, 0xEFE8DA, WHITE, 6).scaled(1, 0.85, 1.3).at(y=0.6)
    head = box(0.26, 0.3, 0.36, DARK).turned(x=25).at(y=0.6, z=0.55) + box(0.56, 0.06, 0.1, DARK).at(y=0.84, z=0.55)
    leg = lathe([(0.06, 0), (0.08, 0.4)], 3, DARK)
    return fleece + head + (leg.at(0.2, 0, 0.28) + leg.at(0.2, 0, -0.28)).paired()


def cloud() -> Shape:
    lumps = ((0, 0, 3), (3.3, 0.5, 2.2), (-3.2, -0.4, 2), (5.6, 0, 1.3))
    dome = lathe([(0, 0), (0.92, 0), (1, 0.3), (0.7, 0.8), (0, 1.05)], 7, 0xD4DAF0, 0xE4E8F8, WHITE)
    return join(dome.scaled(r, r, r).smooth().at(x, 0, z) for x, z, r in lumps)


def tuft() -> Shape:
    return sheet([(-0.06, 0, 0.03), (0.06, 0, 0.03), (0, 0.2, 0.15)], WHITE).around(3).painted()


def flower() -> Shape:
    petals = lathe([(0.11, 0.11), (0, 0.13)], 5, WHITE).painted()
    return petals + lathe([(0.05, 0.15), (0, 0.19)], 3, 0xFFC93C)


def peak(foot: int, flank: int, cap: int, top: float) -> Shape:
    """A mountain with a summit, or a crater of radius `top`."""
    profile = [(14, -0.5), (9.5, 2.5), (6.5, 5), (top + 3.4, 7.6), (top, 11 - top), (0, 11 - top * 1.5)][
        : 6 if top else 5
    ]
    return lathe(profile, 9, foot, flank, flank, cap).rough(0.7)


def shapes() -> dict[str, Shape]:
    mushroom = rod(0.22, 0.8, 0xFFF1D6, 5, 0.16) + lathe([(0, 0.7), (0.75, 0.7), (0.5, 1.1), (0, 1.25)], 7, 0xF0574A)
    return {
        "oak": broadleaf(0x4E9A42, 0x7CC34C),
        "blossom": broadleaf(0xEE8FAE, 0xFFC2D1),
        "rowan": broadleaf(0xD9722E, 0xF5A93F),
        "palm": palm(),
        "pine": pine(),
        "cypress": cypress(),
        "stone-pine": parasol(3.8, 0x5A853C, 0x8AAE4A),
        "kapok": parasol(5.2, 0x1F7A4C, 0x45B257),
        "bush": puff(0.7, 0x4A9444, 0x6DB84C, 7).at(y=0.45) + puff(0.5, 0x4A9444, 0x6DB84C, 8, 5).at(0.65, 0.3, 0.2),
        "fern": frond(1.2, 0.22, 0.7, 0x2E9150, 0x6CCB55).around(5),
        "mushroom": mushroom,
        "rock": lathe([(0.85, 0), (1, 0.45), (0.6, 1.05), (0, 1.2)], 6, WHITE).rough(0.16, 9).painted(),
        "boulder": ball(1, 0x9A8F98, 0xAFA3A6, 0x9A8F98, 0xAFA3A6, 0x9A8F98, bands=5).rough(0.07).at(y=1),
        "sheep": sheep(),
        "cloud": cloud(),
        "tuft": tuft(),
        "flower": flower(),
        "mountain": peak(0x5F8468, 0x76749A, WHITE, 0),
        "volcano": peak(0x4FA85A, 0x7A6068, 0x54444F, 2),
        "mesa": lathe([(22, -0.5), (15, 3), (12.5, 8.5), (11, 9), (0, 9.2)], 9, 0xE0B070, 0xD08550, 0xE2A868).rough(0.7),
        "gull": sheet([(0, 0, 0.2), (0.7, 0.25, -0.1), (0, 0, -0.25)], WHITE).paired(),
    }
