"""The Pont du Gard's arches, and the machines and comforts of those who build it. Each stands on the origin."""

import math
from collections.abc import Sequence
from itertools import pairwise

from shape import Face, Shape, ball, box, join, lathe, rod
from works import CLOTH, DARK_WOOD, GOLD, IRON, MARBLE, RED, SHADE, WOOD

Point = tuple[float, float]

# Multiplied by the stones' own colour, these make a honey limestone.
WALL, CORNICE, RING = 0xFFEBC4, 0xFFF7E4, (0xFFF8E6, 0xF0D6A6)
# A great arch runs from the middle of one pier to the middle of the next.
HALF_BAY, RADIUS, HEIGHT, DEPTH = 3.0, 2.2, 2.8, 3.7


def prism(outline: Sequence[Point], depth: float, colour: int, sides: Sequence[int] | None = None) -> Shape:
    """A convex outline, anticlockwise from +z, given depth. `sides` lists the edges that show, if not all do."""
    front, back = ([(x, y, z) for x, y in outline] for z in (depth / 2, -depth / 2))
    edges = range(len(outline)) if sides is None else sides
    walls = [(front[i], back[i], back[(i + 1) % len(back)], front[(i + 1) % len(front)]) for i in edges]
    return Shape(tuple(Face(tuple(points), colour) for points in (front, back[::-1], *walls)))


def on_circle(radius: float, degrees: float) -> Point:
    return (radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees)))


def haunch(radius: float, ring: float, angles: Sequence[float], top: float, depth: float) -> Shape:
    """The wedges of an arch between some angles, and the wall over them."""
    shape = Shape()
    for i, (low, high) in enumerate(pairwise(angles)):
        a, b = on_circle(radius, low), on_circle(radius, high)
        wedge = [b, a, on_circle(radius + ring, low), on_circle(radius + ring, high)]
        shape += prism(wedge, depth + 0.12, RING[i % 2], [0, 2])
        shape += prism([b, a, (a[0], top), (b[0], top)], depth, WALL, [])
    return shape


def half_arch(angles: Sequence[float], inner: float) -> Shape:
    """One side of a great arch, whose cornice stops `inner` metres short of the crown."""
    wall = box(HALF_BAY - RADIUS, HEIGHT - 0.2, DEPTH, WALL).at((HALF_BAY + RADIUS) / 2)
    cornice = box(HALF_BAY - inner, 0.2, DEPTH + 0.3, CORNICE).at((HALF_BAY + inner) / 2, HEIGHT - 0.2)
    # The builders left the stones that carried their scaffolding sticking out.
    pegs = box(0.3, 0.25, DEPTH + 0.3, RING[1]).at(2.55, 1.85)
    return haunch(RADIUS, 0.52, angles, HEIGHT - 0.2, DEPTH) + wall + cornice + pegs


def arch() -> Shape:
    crown = haunch(RADIUS, 0.52, (82, 98), HEIGHT - 0.2, DEPTH)
    return (half_arch((0, 14, 28, 42, 55, 68, 82), 0).paired() + crown).painted()


def open_arch() -> Shape:
    """It has a seat for the keystone, 1.15 m under its top."""
    seat = HEIGHT - 1.15
    cheek = prism([(0.8, seat), (1.1, seat), (1.45, HEIGHT - 0.01), (1.16, HEIGHT - 0.01)], DEPTH + 0.2, RING[1])
    sill = box(2.2, 0.12, DEPTH + 0.3, RING[1]).at(y=seat - 0.12)
    return ((half_arch((0, 14, 28, 42, 57), 1.2) + cheek).paired() + sill).painted()


def keystone() -> Shape:
    wedge = prism([(-0.6, 0), (0.6, 0), (0.95, 1.1), (-0.95, 1.1)], 3.5, 0xFFFFFF).painted()
    leaves = join(box(0.2, 0.13, 3.6, GOLD).at(y=0.24).turned(z=turn) for turn in range(45, 316, 45))
    return wedge + leaves.at(y=0.58)


def arcade() -> Shape:
    """Two small arches under a length of the channel."""
    spring, floor, depth = 0.7, 1.95, 2.05
    half = haunch(0.66, 0.24, (0, 30, 60, 90), floor - spring, depth).at(y=spring)
    half += box(0.34, floor, depth, WALL).at(0.83)
    kerbs = join(box(4, 0.45, 0.36, CORNICE).at(y=floor, z=z) for z in (-0.92, 0.92))
    return (half.paired().at(1).paired() + box(4, 0.1, 2.1, RING[1]).at(y=floor - 0.09) + kerbs).painted()


def onager() -> Shape:
    """A catapult's frame, which throws toward -z from a launch pad 4 m wide. Its +z end is open for loading."""
    wheel = (rod(0.8, 0.25, DARK_WOOD, 8) + rod(0.2, 0.4, GOLD, 4)).turned(z=-90).at(y=0.8)
    side = box(0.45, 0.6, 8, WOOD).at(y=0.3) + join(wheel.at(0.22, 0, z) for z in (-3, 2.8))
    side += box(0.45, 3.2, 0.45, WOOD).at(y=0.6, z=-3.6) + box(0.3, 3.6, 0.3, DARK_WOOD).turned(x=-45).at(0, 0.7, -1)
    side += rod(0.3, 0.5, RED, 4, 0).at(y=3.8, z=-3.6)
    skein = lathe([(0, -2.4), (0.3, -2.4), (0.55, 0), (0.3, 2.4), (0, 2.4)], 6, CLOTH).turned(z=90).at(0, 0.6, -3.4)
    arm = box(0.8, 0.4, 2.2, DARK_WOOD).at(y=-0.2).turned(x=14).at(0, 0.45, -2.6)
    return side.at(2.6).paired() + skein + arm + box(5.2, 0.3, 0.3, IRON).at(0, 0.3, -3.85)


def bath() -> Shape:
    """Somebody has tapped the aqueduct early, for a duck in a laurel wreath."""
    tub = lathe([(0.9, 0), (1.15, 0.6), (0.95, 0.6), (0.92, 0.45), (0, 0.45)], 10, MARBLE, GOLD, MARBLE, 0x6FD0E0)
    duck = ball(0.45, GOLD, sides=6).scaled(1, 0.8, 1.3).at(y=0.65) + ball(0.3, GOLD, sides=6).at(0, 1.2, 0.3)
    duck += box(0.3, 0.09, 0.3, 0xFF8A2B).at(0, 1.1, 0.62) + box(0.07, 0.09, 0.07, SHADE).at(0.14, 1.25, 0.53).paired()
    wreath = lathe([(0.22, 0), (0.38, 0.14), (0.2, 0.1)], 7, 0x4E9A4A).at(0, 1.34, 0.28)
    foam = join(ball(0.2, CLOTH, sides=5, bands=3).at(0.68, 0.52).turned(y=turn) for turn in (10, 35, 150, 200))
    return tub + duck + wreath + foam


def shapes() -> dict[str, Shape]:
    return {
        "gard-arch": arch(),
        "gard-open-arch": open_arch(),
        "gard-keystone": keystone(),
        "gard-arcade": arcade(),
        "gard-onager": onager(),
        "gard-bath": bath(),
    }
