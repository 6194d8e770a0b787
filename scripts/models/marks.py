"""Signs that float in the world: stars, arrows and the pick-ups. Each is centred on the origin and faces +Z."""

import math

from shape import Face, Shape, Vec, ball, box, join, rod, sheet

WHITE = 0xFFFFFF


def puffed(outline: list[tuple[float, float]], depth: float, light: int, dark: int) -> Shape:
    """An anticlockwise outline, all visible from the origin, drawn out to a point in front and behind."""
    points: list[Vec] = [(x, y, 0) for x, y in outline]
    edges = enumerate(zip(points, points[1:] + points[:1]))
    front = Shape(tuple(Face((a, b, (0, 0, depth)), (light, dark)[i % 2]) for i, (a, b) in edges))
    return front + front.scaled(1, 1, -1).flipped()


def star() -> Shape:
    rays = [((0.5, 0.25)[i % 2], math.tau * i / 10) for i in range(10)]
    return puffed([(-r * math.sin(a), r * math.cos(a)) for r, a in rays], 0.16, WHITE, 0xE4E4E4).painted()


def chevron(colour: int) -> Shape:
    return box(0.2, 0.55, 0.2, colour, 0.04).at(y=-0.45).turned(z=48).paired()


def wing() -> Shape:
    feathers = (
        sheet([(0, 0, 0), (0.5 - 0.07 * i, -0.1, 0), (0.8 - 0.13 * i, 0.06, 0), (0.3, 0.12, 0)], WHITE)
        for i in range(3)
    )
    return join(feather.turned(z=35 - 28 * i).at(0.05, 0, 0.01 * i) for i, feather in enumerate(feathers))


def helper() -> Shape:
    """A small figure, for counting the hands on a stone."""
    return (ball(0.19, WHITE, sides=8).at(y=0.3) + rod(0.26, 0.5, WHITE, 8, 0.12).at(y=-0.4)).smooth().painted()


def shapes() -> dict[str, Shape]:
    bolt = [(0.2, 0.55), (-0.32, -0.08), (-0.06, -0.08), (-0.2, -0.55), (0.32, 0.08), (0.06, 0.08)]
    weight = rod(0.3, 0.22, 0xE5484D, 8).turned(z=-90).at(0.25) + rod(0.07, 0.55, WHITE, 5).turned(z=-90)
    return {
        "star": star(),
        "pointer": puffed([(0, -0.5), (0.48, 0.3), (0, 0.16), (-0.48, 0.3)], 0.16, WHITE, 0xE4E4E4).painted(),
        "helper": helper(),
        "power-strength": weight.paired(),
        "power-speed": puffed(bolt, 0.14, 0xFFD23F, 0xFFB52E),
        "power-slide": join(chevron(0x3FD6E8).at(y=y) for y in (0, 0.36)).turned(z=-90),
        "power-double-jump": join(chevron(0x6BE05A).at(y=y) for y in (0, 0.36)),
        "power-wings": wing().paired(),
    }
