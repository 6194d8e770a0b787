"""Coloured low-poly shapes that add together. Metres, Y up, facing +Z; angles in degrees."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product

Vec = tuple[float, float, float]


def sub(a: Vec, b: Vec) -> Vec:
    return (a[0] - b[0], a[1] - b[1], a[2] - b[2])


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def total(vectors: Iterable[Vec]) -> Vec:
    x, y, z = zip(*vectors)
    return (sum(x), sum(y), sum(z))


@dataclass(frozen=True)
class Face:
    """A convex polygon, anticlockwise from outside."""

    points: tuple[Vec, ...]
    colour: int
    smooth: bool = False
    painted: bool = False

    def normal(self) -> Vec:
        """As long as twice the face's area."""
        first = self.points[0]
        return total(cross(sub(a, first), sub(b, first)) for a, b in pairwise(self.points))


@dataclass(frozen=True)
class Shape:
    faces: tuple[Face, ...] = ()

    def __add__(self, other: Shape) -> Shape:
        return Shape(self.faces + other.faces)

    def bent(self, move: Callable[[Vec], Vec]) -> Shape:
        return Shape(tuple(replace(face, points=tuple(map(move, face.points))) for face in self.faces))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        return self.bent(lambda p: (p[0] + x, p[1] + y, p[2] + z))

    def scaled(self, x: float, y: float, z: float) -> Shape:
        return self.bent(lambda p: (p[0] * x, p[1] * y, p[2] * z))

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> Shape:
        """About Z, then X, then Y."""

        def turn(point: Vec) -> Vec:
            p = list(point)
            for a, b, degrees in ((0, 1, z), (1, 2, x), (2, 0, y)):
                cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
                p[a], p[b] = p[a] * cos - p[b] * sin, p[a] * sin + p[b] * cos
            return (p[0], p[1], p[2])

        return self.bent(turn)

    def around(self, copies: int) -> Shape:
        return join(self.turned(y=360 * i / copies) for i in range(copies))

    def flipped(self) -> Shape:
        return Shape(tuple(replace(face, points=face.points[::-1]) for face in self.faces))

    def mirrored(self) -> Shape:
        return self.scaled(-1, 1, 1).flipped()

    def paired(self) -> Shape:
        return self + self.mirrored()

    def rough(self, amount: float, seed: int = 0) -> Shape:
        """Nudges every corner; faces that share a corner stay joined."""

        def nudge(p: Vec) -> Vec:
            dice = random.Random(f"{seed} {[round(c * 997) for c in p]}")
            x, y, z = (c + dice.uniform(-amount, amount) for c in p)
            return (x, y, z)

        return self.bent(nudge)

    def smooth(self) -> Shape:
        return Shape(tuple(replace(face, smooth=True) for face in self.faces))

    def painted(self) -> Shape:
        """Multiplied, in the game, by the colour that the model is drawn with."""
        return Shape(tuple(replace(face, painted=True) for face in self.faces))


def join(shapes: Iterable[Shape]) -> Shape:
    return sum(shapes, Shape())


def sheet(points: Sequence[Vec], colour: int) -> Shape:
    """A polygon that shows from both sides."""
    front = Shape((Face(tuple(points), colour),))
    return front + front.flipped()


def lathe(profile: Sequence[tuple[float, float]], sides: int, *colours: int) -> Shape:
    """Turns (radius, height) pairs, listed from the bottom up, about Y. The last colour covers any further bands."""

    def point(ring: tuple[float, float], side: int) -> Vec:
        angle = math.tau * (side % sides + 0.5) / sides
        return (ring[0] * math.sin(angle), ring[1], ring[0] * math.cos(angle))

    faces = []
    for (band, (low, high)), side in product(enumerate(pairwise(profile)), range(sides)):
        corners = (point(low, side), point(low, side + 1), point(high, side + 1), point(high, side))
        faces.append(Face(tuple(dict.fromkeys(corners)), colours[min(band, len(colours) - 1)]))
    return Shape(tuple(faces))


def rod(radius: float, height: float, colour: int, sides: int = 6, top: float | None = None) -> Shape:
    """A closed cylinder that stands on the origin and tapers to the radius `top`."""
    top = radius if top is None else top
    return lathe([(0, 0), (radius, 0), (top, height)] + ([(0, height)] if top else []), sides, colour)


def ball(radius: float, *colours: int, sides: int = 8, bands: int = 4) -> Shape:
    angles = [math.pi * band / bands for band in range(bands + 1)]
    return lathe([(round(radius * math.sin(a), 9), -radius * math.cos(a)) for a in angles], sides, *colours)


def box(x: float, y: float, z: float, colour: int, bevel: float = 0) -> Shape:
    """A box that stands on the origin."""
    half = (x / 2, y / 2, z / 2)

    def point(signs: Sequence[int], axis: int) -> Vec:
        px, py, pz = (signs[i] * (half[i] - (0 if i == axis else bevel)) for i in range(3))
        return (px, py, pz)

    square = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    polygons: list[list[Vec]] = []
    for a in range(3):
        b, c = (a + 1) % 3, (a + 2) % 3

        def signs(*abc: int, first: int = a) -> list[int]:
            return [abc[(i - first) % 3] for i in range(3)]

        polygons += [[point(signs(side, u, v), a) for u, v in square] for side in (-1, 1)]
        if bevel:
            ends = ((-1, b), (1, b), (1, c), (-1, c))
            polygons += [[point(signs(end, u, v), axis) for end, axis in ends] for u, v in square]
    if bevel:
        polygons += [[point(corner, axis) for axis in range(3)] for corner in product((-1, 1), repeat=3)]

    def outward(face: Face) -> Face:
        faces_out = sum(n * p for n, p in zip(face.normal(), face.points[0])) > 0
        return face if faces_out else replace(face, points=face.points[::-1])

    return Shape(tuple(outward(Face(tuple(points), colour)) for points in polygons)).at(y=y / 2)
