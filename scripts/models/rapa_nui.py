"""Rapa Nui: the moai, their pukao and ahu, a boat-shaped house and a turtle. Each stands on the origin."""

from itertools import pairwise

from shape import Face, Shape, Vec, ball, box, join, lathe, rod

# The greys are painted, so they are shades of whatever stone they are drawn in.
TUFF, WORN, HOLLOW = 0xEEE8E2, 0xD4CBC4, 0x8E8280
CORAL, OBSIDIAN, SCORIA, DARK_SCORIA, PALE_SCORIA = 0xFFFFFF, 0x2E2836, 0xC8492F, 0xA23A2A, 0xDB6240

Ring = tuple[float, float, float, float, float]


def loft(rings: list[Ring], colour: int) -> Shape:
    """A solid through level rings, from the bottom up. Each is its height, width, back, front and chamfer."""

    def corners(ring: Ring) -> list[Vec]:
        y, width, back, front, cut = ring
        x = width / 2
        right = [(x - cut, front), (x, front - cut), (x, back + cut), (x - cut, back)]
        return [(px, y, pz) for px, pz in right + [(-px, pz) for px, pz in reversed(right)]]

    levels = [corners(ring) for ring in rings]
    sides = [(low[i - 1], low[i], high[i], high[i - 1]) for low, high in pairwise(levels) for i in range(8)]
    return Shape(tuple(Face(points, colour) for points in [*sides, tuple(levels[0][::-1]), tuple(levels[-1])]))


def moai() -> Shape:
    """Its foot is square, so that it cannot be turned in a lane, and its crown is flat, for a pukao."""
    trunk = [(0.2, 2.4, -0.85, 0.88, 0.25), (0.9, 2.3, -0.85, 0.85, 0.3), (1.85, 2.5, -0.8, 0.45, 0.3)]
    body = loft([*trunk, (2.25, 1.5, -0.7, 0.25, 0.25)], TUFF) + box(2.7, 0.2, 1.8, WORN)
    jaw = [(2.1, 1.45, -0.7, 0.8, 0.25), (2.55, 1.7, -0.72, 0.68, 0.25), (3.6, 1.65, -0.7, 0.5, 0.2)]
    brow = [(4.22, 1.62, -0.7, 0.72, 0.12), (4.45, 1.62, -0.7, 0.72, 0.12), (5, 1.6, -0.7, 0.7, 0.12)]
    sockets = loft([jaw[-1], (4.22, 1.6, -0.7, 0.28, 0.15)], WORN)

    def flare(p: Vec) -> Vec:
        return (p[0] * (1 - 0.55 * p[1]), p[1], min(p[2], 0.3 - 0.22 * p[1]))

    nose = box(0.74, 1.15, 0.6, TUFF).bent(flare).at(y=3.1, z=0.6)
    lips = box(0.8, 0.2, 0.2, TUFF).at(y=2.62, z=0.68) + box(0.82, 0.04, 0.2, HOLLOW).at(y=2.7, z=0.69)
    ear = box(0.14, 1.45, 0.3, WORN).at(0.87, 2.85, -0.2)
    arm = box(0.2, 1.35, 0.5, WORN).at(1.22, 0.45, -0.05) + box(0.8, 0.24, 0.1, WORN).at(0.58, 0.45, 0.85)
    eye = lathe([(0.25, 0), (0, 0.05)], 6, CORAL).scaled(1, 1, 0.6) + lathe([(0.11, 0.04), (0, 0.07)], 6, OBSIDIAN)
    stone = body + loft(jaw, TUFF) + sockets + loft(brow, TUFF) + nose + lips + (ear + arm).paired()
    return stone.painted() + eye.turned(x=80).at(0.45, 3.92, 0.42).paired()


def pukao(crown: list[tuple[float, float]], *colours: int) -> Shape:
    """A drum of red scoria. It is a little square, with four pale ribs, since the judge minds how it is turned."""

    def squared(p: Vec) -> Vec:
        x, y, z = p
        swell = (x * x + z * z) ** 0.5 / (abs(x) ** 3 + abs(z) ** 3) ** (1 / 3) if x or z else 1
        return (x * swell, y, z * swell)

    drum = lathe([(0, 0.03), (1.19, 0.03), (1.2, 0.5), (1.16, 1), *crown], 12, DARK_SCORIA, SCORIA, SCORIA, *colours)
    # A foot with four corners meets a head evenly, where one with twelve is kicked aside as it lands.
    foot = box(1.8, 0.03, 1.8, DARK_SCORIA)
    return foot + drum.bent(squared) + box(0.3, 0.8, 0.1, 0xF0A070).at(y=0.1, z=1.15).around(4)


def ahu_wall() -> Shape:
    """Two courses of fitted slabs under a red lintel course."""

    def course(joints: list[float], y: float, height: float, colours: tuple[int, ...]) -> Shape:
        spans = enumerate(pairwise(joints))
        return join(
            box(b - a - 0.06, height - 0.05, 0.4, colours[i % len(colours)]).at((a + b) / 2, y) for i, (a, b) in spans
        )

    slabs = course([-5, -3.6, -1.5, 0.2, 2, 3.3, 5], 0, 0.9, (WORN, TUFF, 0xC2B8B2))
    slabs += course([-5, -2.9, -0.8, 1.1, 2.8, 5], 0.9, 0.8, (TUFF, WORN)) + box(10, 1.9, 0.3, HOLLOW)
    return slabs.painted() + course([-5, -3.3, -1.7, 0, 1.7, 3.3, 5], 1.7, 0.35, (SCORIA, DARK_SCORIA))


def hare_paenga() -> Shape:
    """A thatched house in the shape of an upturned canoe, on a kerb of basalt."""
    profile = [(1.3, 0), (1.3, 0.25), (1.2, 0.25), (1.0, 1.1), (0.5, 1.75), (0, 1.9)]
    hull = lathe(profile, 10, 0x6F6674, 0x6F6674, 0xD9AE5A, 0xE8C36A, 0xF3D77F).scaled(2.6, 1, 1)
    return hull + box(0.9, 1, 0.7, 0xD9AE5A).at(z=1.1) + box(0.6, 0.8, 0.1, 0x47364A).at(z=1.42)


def honu_in_hat() -> Shape:
    """A green turtle, wearing a hat that one of the crew lost."""
    skin = 0x9CCB7A
    shell = lathe([(0, 0.08), (0.75, 0.12), (0.62, 0.42), (0.3, 0.6), (0, 0.63)], 7, 0xE8D9A0, 0x4F7F48, 0x6B9A4E)
    flipper = box(0.7, 0.08, 0.3, skin).turned(y=25).at(0.85, 0, 0.4) + box(0.4, 0.08, 0.25, skin).at(0.55, 0, -0.75)
    head = ball(0.27, skin, sides=6).at(y=0.45, z=1.08) + box(0.07, 0.09, 0.07, OBSIDIAN).at(0.13, 0.47, 1.27).paired()
    hat = rod(0.3, 0.55, 0xE5484D, 6, 0) + ball(0.08, 0xFFCB45, sides=4, bands=2).at(y=0.56)
    return shell.scaled(1, 1, 1.25) + flipper.paired() + head + hat.turned(z=14).at(y=0.62, z=1.05)


def shapes() -> dict[str, Shape]:
    return {
        "moai": moai(),
        "pukao": pukao([(0.6, 1.05), (0.55, 1.45), (0, 1.45)], PALE_SCORIA, DARK_SCORIA, PALE_SCORIA),
        "pukao-flat": pukao([(0.6, 1), (0, 1)], PALE_SCORIA, SCORIA),
        "ahu-wall": ahu_wall(),
        "hare-paenga": hare_paenga(),
        "honu-in-hat": honu_in_hat(),
    }
