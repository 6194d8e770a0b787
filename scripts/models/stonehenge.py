"""Stonehenge's earthwork, its sheep and its winter. Each stands on the origin."""

from shape import Shape, ball, box, join, lathe, rod

SNOW, BLUE_SNOW, FLEECE, COAL = 0xFFFFFF, 0xE2F0FB, 0xF6F0E2, 0x3B3040
BARK, NEEDLES, RED, BLUE, CARROT = 0x8A5A3C, 0x2F7360, 0xE5484D, 0x3F8FC9, 0xFF8A2B


def round_ewe() -> Shape:
    """As tall as she is wide and long, so that she can collide as a ball."""
    fleece = ball(0.56, FLEECE, FLEECE, SNOW, sides=8, bands=5).rough(0.04).at(y=0.68)
    head = box(0.3, 0.34, 0.3, COAL).at(y=0.72, z=0.53) + box(0.66, 0.07, 0.1, COAL).at(y=0.98, z=0.5)
    eyes = box(0.08, 0.1, 0.02, SNOW).at(0.08, 0.9, 0.68).paired()
    legs = join(lathe([(0.06, 0), (0.09, 0.35)], 4, COAL).at(0.22, 0, z) for z in (-0.22, 0.22)).paired()
    return fleece + head + eyes + legs


def snowy_fir() -> Shape:
    def tier(radius: float) -> Shape:
        return lathe([(0, 0), (radius, 0), (radius * 0.72, 0.5), (0, 1.8)], 7, NEEDLES, NEEDLES, SNOW).rough(0.07)

    tiers = (tier(radius).turned(y=40 * y).at(y=y) for radius, y in ((1.5, 0.7), (1.15, 1.8), (0.8, 2.9)))
    return lathe([(0.28, 0), (0.18, 0.8)], 4, BARK) + join(tiers)


def snowman() -> Shape:
    """One of the crew, hat and all."""
    body = ball(0.6, BLUE_SNOW, SNOW).at(y=0.55) + ball(0.4, BLUE_SNOW, SNOW).at(y=1.35)
    face = box(0.08, 0.08, 0.06, COAL).at(0.13, 1.44, 0.33).paired()
    face += rod(0.07, 0.4, CARROT, 4, 0).turned(x=90).at(y=1.35, z=0.33)
    arms = rod(0.04, 0.8, BARK, 3).turned(z=-55).at(0.45, 0.8).paired()
    return body + face + arms + rod(0.38, 0.7, RED, 7, 0).at(y=1.6)


def henge_bank() -> Shape:
    """Two thirds of a ring, open toward +Z, that sinks into the ground at its ends."""
    ring = lathe([(19.4, 0), (18.5, 0.7), (17.9, 0.7), (17, 0)], 36, 0x74B856, 0x93C65C, 0x74B856)
    arc = Shape(tuple(face for face in ring.faces if all(z < 11.5 for _, _, z in face.points)))
    return arc.bent(lambda p: (p[0], p[1] if p[2] < 6.5 else 0, p[2]))


def shapes() -> dict[str, Shape]:
    drift = lathe([(2, 0), (1.75, 0.2), (1, 0.36), (0, 0.4)], 9, BLUE_SNOW, SNOW)
    return {
        "round-ewe": round_ewe(),
        "snowy-fir": snowy_fir(),
        "snowman": snowman(),
        "snowdrift": drift.scaled(1, 5, 1).rough(0.22).bent(lambda p: (p[0], p[1] / 5 if p[1] > 0.3 else 0, p[2])),
        "curling-house": lathe([(3, 0), (3, 0.02), (2.4, 0.02), (1.8, 0.02), (1.3, 0.02)], 20, BLUE, BLUE, SNOW, RED),
        "henge-bank": henge_bank(),
    }
