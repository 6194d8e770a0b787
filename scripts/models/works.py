"""Things that people have built: monuments, houses and clutter. Each stands on the origin."""

from shape import Shape, ball, box, join, lathe, rod, sheet

WOOD, DARK_WOOD, IRON, CLOTH, RED = 0xD29A5B, 0x8A5A3C, 0x56506B, 0xFFF4DE, 0xE5484D
SANDSTONE, MARBLE, GRANITE, GOLD, SHADE = 0xF0CF94, 0xFBF1DF, 0xA9A4B5, 0xFFCB45, 0x47364A


def square(profile: list[tuple[float, float]], *colours: int) -> Shape:
    """Like `lathe`, with half-widths for radii."""
    return lathe([(half * 2**0.5, height) for half, height in profile], 4, *colours)


def roof(width: float, height: float, depth: float, colour: int) -> Shape:
    return box(width, height, depth, colour).bent(lambda p: (p[0] * (1 - 0.95 * p[1] / height), p[1], p[2]))


def house(walls: int, tiles: int, pitch: float) -> Shape:
    openings = box(0.7, 1.3, 3.7, DARK_WOOD) + join(box(2.9, 0.6, 0.5, SHADE).at(y=0.9, z=z) for z in (-0.8, 0.8))
    chimney = box(0.45, pitch + 0.3, 0.45, walls).at(0.7, 2, -0.9)
    return box(2.8, 2, 3.6, walls) + roof(3.5, pitch, 4.1, tiles).at(y=2) + openings + chimney


def windmill() -> Shape:
    tower = lathe([(1.6, 0), (1.05, 4.2), (1.3, 4.2), (0, 5.8)], 8, CLOTH, RED) + box(0.7, 1.3, 0.4, DARK_WOOD).at(
        z=1.3
    )
    sail = box(0.12, 3, 0.1, DARK_WOOD) + box(0.75, 2.3, 0.04, CLOTH).at(0.42, 0.7)
    return tower + join(sail.turned(z=25 + 90 * i) for i in range(4)).at(y=4.2, z=1.5)


def steps(count: int, half: float, rise: float, *colours: int) -> Shape:
    tiers = [(half * (1 - i / (count + 1)), rise * i) for i in range(count)]
    profile = [ring for width, y in tiers for ring in ((width, y), (width * 0.96, y + rise))]
    return square(profile + [(0, rise * count)], *colours * count)


def temple() -> Shape:
    stair = box(1.3, 3.6, 3, 0xD9D2A8).bent(lambda p: (p[0], p[1], min(p[2] + 2.4, 3.9 - p[1] * 0.7)))
    shrine = box(1.8, 1.3, 1.8, 0xC9C39A) + box(0.7, 0.9, 1.9, SHADE) + box(2.2, 0.35, 2.2, 0xD9573F).at(y=1.3)
    return steps(4, 3.5, 0.9, 0xB5B38C, 0xBCC48C) + stair + shrine.at(y=3.6)


def head() -> Shape:
    stone = 0xA8968F
    nose = box(0.5, 1.1, 0.5, stone).bent(lambda p: (p[0] * (1 - p[1] * 0.4), p[1], p[2] - p[1] * 0.2))
    face = nose.at(y=1.75, z=0.75) + box(1.4, 0.3, 0.4, stone, 0.06).at(y=2.8, z=0.62)
    hollows = box(0.36, 0.22, 0.1, SHADE).at(0.4, 2.55, 0.63).paired() + box(0.7, 0.08, 0.1, SHADE).at(y=1.4, z=0.63)
    ears = box(0.16, 1.2, 0.3, stone).at(0.8, 1.7).paired()
    return box(1.8, 1, 1.3, stone, 0.15) + box(1.5, 2.7, 1.3, stone, 0.15).at(y=0.8) + face + hollows + ears


def column() -> Shape:
    shaft = lathe([(0.52, 0.25), (0.42, 0.45), (0.35, 3.5), (0.52, 3.75)], 10, MARBLE)
    return box(1.1, 0.25, 1.1, MARBLE, 0.04) + shaft + box(1.1, 0.25, 1.1, MARBLE, 0.04).at(y=3.75)


def keep() -> Shape:
    tower = lathe([(1.7, 0), (1.45, 4.2), (1.85, 4.6), (1.85, 5.2), (0, 5.2)], 8, GRANITE, 0x837E96, GRANITE, 0x837E96)
    openings = box(0.3, 0.8, 2.95, SHADE).at(y=2.8) + box(0.8, 1.4, 0.4, DARK_WOOD).at(z=1.4)
    return tower + box(0.7, 0.5, 0.35, GRANITE).at(y=5.2, z=1.52).around(8) + openings + banner().at(y=5)


def banner() -> Shape:
    return rod(0.06, 3, DARK_WOOD, 5) + sheet([(0, 2.9, 0), (0, 2.1, 0), (1.3, 2.45, 0.15)], RED)


def boat() -> Shape:
    hull = lathe([(0, 0), (0.55, 0), (0.85, 0.65), (0.7, 0.65), (0, 0.4)], 6, RED, RED, CLOTH, WOOD)
    sails = sheet([(0, 1, -0.1), (0, 3.6, -0.1), (0.4, 1, -1.9)], CLOTH)
    sails += sheet([(0, 0.9, 0.15), (0, 3.1, 0.1), (0.1, 0.9, 1.6)], GOLD)
    return hull.turned(y=30).scaled(1, 1, 2.3) + rod(0.06, 3.7, DARK_WOOD, 4) + sails


def crate() -> Shape:
    side = box(0.14, 1, 0.14, DARK_WOOD).at(0.43, 0, 0.43)
    side += join(box(0.72, 0.14, 0.14, DARK_WOOD).at(y=y, z=0.43) for y in (0, 0.86))
    side += box(0.12, 1.05, 0.04, DARK_WOOD).at(y=-0.525).turned(z=45).at(y=0.5, z=0.47)
    return box(0.92, 0.94, 0.92, WOOD).at(y=0.03) + side.around(4)


def barrel() -> Shape:
    radii = ((0, 0), (0.38, 0), (0.45, 0.22), (0.47, 0.32), (0.47, 0.78), (0.45, 0.88), (0.38, 1.1), (0, 1.06))
    return lathe(radii, 9, WOOD, WOOD, IRON, WOOD, IRON, WOOD, DARK_WOOD)


def barrier() -> Shape:
    stripes = join(box(0.4, 0.32, 0.12, (RED, CLOTH)[i % 2]).at(0.4 * i - 0.8, 0.6) for i in range(5))
    return stripes + (box(0.14, 1, 0.2, DARK_WOOD) + box(0.2, 0.14, 0.7, DARK_WOOD)).at(0.8).paired()


def fence() -> Shape:
    rails = join(box(2, 0.13, 0.08, WOOD).at(y=y) for y in (0.35, 0.7))
    return rails + box(0.18, 1, 0.18, DARK_WOOD).at(0.85).paired()


def raft() -> Shape:
    logs = join(rod(0.29, 4, (WOOD, 0xBE8650)[i % 2]).turned(x=90).at(0.5 * i - 1.75, 0.25, -2) for i in range(8))
    return logs + join(box(4.1, 0.3, 0.14, DARK_WOOD).at(y=0.22, z=z) for z in (-1.5, 1.5))


def shapes() -> dict[str, Shape]:
    upright = box(1.1, 3, 0.8, GRANITE, 0.14).rough(0.06)
    thatch = lathe([(1.4, 0), (1.4, 1.5), (2.1, 1.4), (1, 2.7), (0, 3.5)], 8, WOOD, DARK_WOOD, 0xE8C36A, 0xF3D77F)
    urn = [(0, 0), (0.22, 0), (0.45, 0.55), (0.42, 0.72), (0.18, 0.98), (0.28, 1.15), (0, 1.05)]
    belfry = box(0.6, 1, 1.86, SHADE).at(y=5.2).around(4)
    fire = rod(0.3, 0.7, 0xFF8A2B, 5, 0).at(y=1.1) + ball(0.3, GOLD, sides=5, bands=2).at(y=1.15)
    return {
        "cottage": house(CLOTH, 0xE0B75E, 1.8),
        "villa": house(0xFFE2AE, 0xD9633F, 1.0),
        "campanile": square([(0.9, 0), (0.9, 6.6), (1.2, 6.6), (0, 7.8)], 0xFFE2AE, 0xD9633F) + belfry,
        "windmill": windmill(),
        "hut": thatch + box(0.8, 1.2, 0.3, SHADE).at(z=1.2),
        "tent": roof(3.2, 2, 3.2, CLOTH) + roof(3.3, 2.06, 0.7, RED) + roof(1.3, 1.3, 3.26, SHADE),
        "keep": keep(),
        "temple": temple(),
        "pyramid": square([(4, 0), (0.7, 4.3), (0, 5.2)], SANDSTONE, GOLD),
        "obelisk": square([(0.8, 0), (0.8, 0.5), (0.55, 0.5), (0.36, 4.4), (0, 5)], *[SANDSTONE] * 3, GOLD),
        "column": column(),
        "head": head(),
        "menhir": upright.bent(lambda p: (p[0] * (1 - p[1] * 0.12), p[1], p[2])),
        "trilithon": upright.at(1).paired() + box(3.6, 0.7, 0.95, GRANITE, 0.14).rough(0.05).at(y=2.95),
        "haystack": lathe([(0.9, 0), (1, 0.7), (0.6, 1.4), (0, 1.75)], 7, 0xE3B54E, 0xF3CF63).rough(0.05),
        "urn": lathe(urn, 8, 0xD9713F, 0xD9713F, SHADE, 0xD9713F, 0xD9713F, SHADE),
        "brazier": lathe([(0.35, 0), (0.12, 0.25), (0.12, 0.8), (0.5, 1.15), (0, 1.1)], 6, IRON) + fire,
        "banner": banner(),
        "boat": boat(),
        "crate": crate(),
        "barrel": barrel(),
        "barrier": barrier(),
        "fence": fence(),
        "raft": raft(),
    }
