"""The pyramid and the sphinx of Giza, and the hippo who gets in their way. Each stands on the origin."""

import random
from itertools import product

from shape import Face, Shape, ball, box, join, rod
from works import CLOTH, GOLD, SHADE, square

# Painted faces are multiplied by the theme's stone, so these are shades of it.
PALE, WARM, JOINT = 0xFFFFFF, 0xF6E7CD, 0xB99C7A
LAPIS, HIDE, MUZZLE, PINK = 0x2F6FC9, 0x8D82B5, 0xA99BC9, 0xF58CA0


def course() -> Shape:
    """A layer of five blocks by five, a metre each way, to be stretched to any course's size."""
    dice, gap = random.Random(4), 0.004
    shades = (PALE, 0xFBF2E2, WARM, 0xF1DFC0)
    faces: list[Face] = []
    for x, z in product(range(-2, 3), repeat=2):
        block = box(0.2 - gap, 1, 0.2 - gap, dice.choice(shades)).at(x * 0.2, 0, z * 0.2)
        for face in block.faces:
            nx, ny, nz = face.normal()
            if ny > 0 or (abs(x) == 2 and nx * x > 0) or (abs(z) == 2 and nz * z > 0):
                faces.append(face)
    return (Shape(tuple(faces)) + box(0.992, 0.97, 0.992, JOINT)).painted()


def body() -> Shape:
    """Its back is flat, so that the head can slide over it."""
    torso = box(3.8, 2.56, 8.6, WARM, 0.5).at(z=-0.1) + box(4.4, 2.6, 3, PALE, 0.3).at(z=3)
    haunch = box(1.2, 2.1, 3, PALE, 0.45).at(1.8, 0, -2.7) + box(0.9, 0.8, 2.2, PALE, 0.25).at(2.05, 0, -0.5)
    shoulder = box(1.2, 1.8, 2, PALE, 0.35).at(1.9, 0, 3.5)
    tail = box(0.35, 0.35, 3.2, WARM).at(y=-0.17).turned(x=-25).at(-2.3, 1.1, -2.8)
    return (torso + (haunch + shoulder).paired() + tail + box(2.6, 0.35, 0.35, WARM).at(-1.1, 0.25, -4.33)).painted()


def paw() -> Shape:
    toes = join(box(0.5, 0.95, 1, PALE, 0.16).at(x, 0, 1.5) for x in (-0.5, 0, 0.5))
    return (box(1.5, 1.2, 3.3, PALE, 0.12).at(z=-0.35) + toes).painted() + box(1.52, 1.12, 0.35, LAPIS).at(0, 0.1, 0.5)


def head() -> Shape:
    """In a striped headcloth, on shoulders that are wide and flat enough to slide on. It has no nose."""
    rings = [(1.8, 0.4), (1.8, 0.85), (1.8, 1.3), (1.62, 1.75), (1.42, 2.2), (1.2, 2.62), (0.75, 3), (0, 3.05)]
    cloth = square(rings, *[LAPIS, GOLD] * 3).bent(lambda p: (p[0], p[1], max(-0.9, min(p[2], 0.35))))
    face = box(1.7, 1.85, 1, PALE, 0.24).at(0, 0.75, 0.35) + box(0.18, 0.6, 0.3, WARM).at(0.92, 1.5, 0.5).paired()
    scar = box(0.36, 0.5, 0.06, JOINT).bent(lambda p: (p[0] * (1 - p[1]), p[1], p[2])).at(0, 1.4, 0.85)
    eye = box(0.46, 0.17, 0.04, SHADE).at(0.4, 1.9, 0.86) + box(0.5, 0.06, 0.04, LAPIS).at(0.4, 2.17, 0.86)
    smile = box(0.36, 0.07, 0.04, 0xB5573F).at(0.16).turned(z=12).at(0, 1.08, 0.86)
    crown = box(1.8, 0.25, 1, GOLD).at(0, 2.4, 0.38) + box(0.22, 0.55, 0.2, GOLD).at(0, 2.45, 0.8)
    beard = box(0.36, 0.5, 0.3, LAPIS).at(0, 0.35, 0.7)
    return (box(3.6, 0.4, 1.8, PALE) + face + scar).painted() + cloth + (eye + smile).paired() + crown + beard


def nose() -> Shape:
    """On a cushion, beside the glue that did not hold."""
    bridge = box(0.8, 1.5, 0.9, PALE, 0.12).bent(
        lambda p: (p[0] * (1 - p[1] * 0.4), p[1], (p[2] + 0.45) * (1.15 - p[1] * 0.6) - 0.45)
    )
    wings = ball(0.3, PALE, sides=6).at(0.42, 0.28, 0.05).paired()
    nostrils = box(0.2, 0.14, 0.1, SHADE).at(0.2, 0.08, 0.52).paired()
    glue = rod(0.26, 0.45, 0xD9713F, 7) + rod(0.22, 0.48, CLOTH, 7) + rod(0.04, 1, SHADE, 4).turned(z=-15)
    return box(1.7, 0.3, 1.5, 0xE5484D, 0.12) + (bridge + wings + nostrils).at(y=0.3) + glue.at(1.2, 0, 0.4)


def pyramidion() -> Shape:
    """A staff at each corner makes its hull upright to the height of a chest, so that it is pushed like a block."""
    rings = [(0, 0), (1.5, 0), (1.5, 0.15), (1.5, 0.4), (1.5, 0.55), (0, 2.9)]
    staff = box(0.08, 0.8, 0.08, LAPIS).at(1.46, 0.55, 1.46)
    return square(rings, GOLD, GOLD, LAPIS, GOLD) + staff.around(4)


def hippo() -> Shape:
    """Lying down, and facing -z as machines do."""
    trunk = box(2, 1.6, 2.3, HIDE, 0.32).at(z=-0.55) + box(1.3, 1.1, 0.9, HIDE, 0.22).at(0, 0.55, 0.7)
    jaws = box(1.5, 0.7, 1, MUZZLE, 0.2).at(0, 0.6, 1.2) + box(1.4, 0.4, 1.2, MUZZLE).at(0, 0, 1.05)
    mouth = box(1.25, 0.25, 0.95, PINK).at(0, 0.38, 1.1)
    side = join(box(0.55, 0.45, 0.7, HIDE).at(0.725, 0, z) for z in (-1.35, 0.45))
    side += box(0.18, 0.34, 0.14, CLOTH).at(0.48, 0.38, 1.62) + box(0.18, 0.06, 0.2, SHADE).at(0.3, 1.27, 1.35)
    side += box(0.3, 0.3, 0.26, CLOTH).at(0.34, 1.42, 1.03) + box(0.15, 0.14, 0.1, SHADE).at(0.34, 1.46, 1.13)
    side += box(0.34, 0.14, 0.32, HIDE).at(0.34, 1.6, 1.04) + box(0.26, 0.3, 0.12, PINK).at(0.55, 1.5, 0.55)
    return (trunk + jaws + mouth + side.paired()).turned(y=180)


def shapes() -> dict[str, Shape]:
    return {
        "limestone-course": course(),
        "pyramidion": pyramidion(),
        "sphinx-body": body(),
        "sphinx-paw": paw(),
        "sphinx-head": head(),
        "sphinx-nose": nose(),
        "hippo": hippo(),
    }
