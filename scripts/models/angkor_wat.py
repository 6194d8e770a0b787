"""Angkor Wat: its towers, galleries and guardians, and the monkeys who were there first."""

from shape import Shape, ball, box, join, lathe, rod
from works import DARK_WOOD, GOLD, RED, SHADE, roof, square

# Shades of whatever rock a model is painted in.
LIGHT, WORN, DARK = 0xFFFFFF, 0xDCCFC2, 0xB09C90
FUR, SKIN, BANANA = 0x9A6238, 0xFFC9A3, 0xFFDD3C
# The colours of a level's first four wires, so that a tower can be told by its wire.
SASHES = {"cyan": 0x22C4D6, "orange": 0xFF8A2B, "pink": 0xF25CB0, "violet": 0x9D7BFF}


def tower(sash: int | None = None) -> Shape:
    """A lotus bud of six tiers on a square shrine, whose walls are upright so that hands can push them."""
    shrine = square([(0, 0), (1.9, 0), (1.9, 0.5), (1.7, 0.5), (1.7, 2.3), (1.9, 2.4), (1.9, 2.8)], WORN, WORN, LIGHT)
    tiers = [(1.72, 2.8), (1.78, 3.8), (1.66, 4.8), (1.4, 5.7), (1.04, 6.5), (0.62, 7.2), (0.2, 7.8)]
    profile: list[tuple[float, float]] = []
    petals = Shape()
    for (radius, low), (above, high) in zip(tiers, tiers[1:]):
        profile += [(radius * 0.86, low), (max(radius * 0.9, above), high)]
        petal = lathe([(radius * 0.26, 0), (0, (high - low) * 1.05)], 3, LIGHT)
        petals += petal.at(y=low, z=radius * 0.86).turned(y=45).around(4)
        petals += petal.at(y=low, z=radius * 0.86).around(4)
    bud = lathe(profile + [(0.26, 8), (0, 8.5)], 8, *[DARK, WORN] * 6, LIGHT)
    cornice = square([(1.9, 2.8), (0, 2.8)], sash) if sash else square([(1.9, 2.8), (0, 2.8)], WORN).painted()
    doors = box(1, 1.5, 3.5, sash or SHADE).at(y=0.5)
    return (shrine + bud + petals).painted() + cornice + doors + doors.turned(y=90)


def gate(colour: int) -> Shape:
    """Its posts stand proud of its panel, so that it reads as a wall when it is up and as a sill when it is down."""
    posts = box(0.4, 1.8, 0.7, LIGHT).at(1.1).paired() + box(1.8, 0.2, 0.6, LIGHT).at(y=0.7)
    return box(1.8, 1.8, 0.5, colour) + posts.painted()


def vault(length: float, width: float, height: float) -> Shape:
    """A corbelled roof that runs along x, with a ridge."""
    half = width / 2
    eaves = box(length, height * 0.55, width, DARK).bent(lambda p: (p[0], p[1], p[2] * (1 - 0.5 * p[1] / height)))
    top = roof(half * 1.45, height * 0.45, length, DARK).turned(y=90).at(y=height * 0.55)
    return eaves + top + box(length, 0.16, 0.16, LIGHT).at(y=height - 0.05)


def gallery() -> Shape:
    """One whole side of a cloister, open toward +z."""
    pillars = join(square([(0.22, 0.5), (0.22, 2.1)], LIGHT).at(1.4 * i - 13.3, 0, 1.05) for i in range(20))
    stone = box(28, 0.5, 3, WORN) + pillars + box(28, 0.3, 2.8, LIGHT).at(y=2.1) + vault(28, 2.6, 1).at(y=2.4)
    return stone.painted() + box(27.9, 1.7, 1.8, 0x6B5555).at(y=0.5, z=-0.5)


def gopura() -> Shape:
    """A gatehouse in the shape of a cross, with stepped gables."""

    def wing(width: float, height: float, length: float) -> Shape:
        gable = roof(width + 0.4, width * 0.62, 0.25, LIGHT).at(y=height, z=length / 2)
        top = vault(length, width, width * 0.45).turned(y=90).at(y=height)
        return box(width, height, length, LIGHT) + top + gable.around(2)

    arm = wing(2.2, 2.6, 5) + wing(2.8, 3.5, 3.6)
    door = box(1.1, 1.8, 5.1, SHADE).at(y=0.4)
    return (arm + arm.turned(y=90) + box(5.2, 0.4, 5.2, WORN)).painted() + door + door.turned(y=90)


def serpent(start: float, end: float) -> Shape:
    """A plinth, and a length of the naga's body on its posts."""
    bands = [(0.42, (end - start) * i / 6) for i in range(7)]
    body = lathe([(0, 0), *bands, (0, end - start)], 6, *[LIGHT, WORN] * 4)
    posts = join(box(0.9, 0.4, 0.5, DARK).at(y=0.4, z=z) for z in (-1.6, 0, 1.4))
    return box(1.8, 0.4, 4.6, WORN) + posts + body.turned(x=90).at(y=1, z=start)


def naga_head() -> Shape:
    hood = lathe([(0, 0), (0.9, 0.08), (0.9, 0.3), (0, 0.3)], 10, WORN, LIGHT).turned(x=90).scaled(1, 1.2, 1)
    neck = box(0.9, 1.2, 0.7, LIGHT, 0.15).at(y=0.4, z=1.75)
    eyes = box(0.42, 0.09, 0.1, SHADE).at(y=0.2, z=0.3)
    head = box(0.36, 0.36, 0.5, LIGHT).at(z=0.25).painted() + eyes + box(0.12, 0.05, 0.2, RED).at(y=0.06, z=0.5)
    heads = join(head.at(y=0.55).turned(z=40 * i) for i in range(-2, 3)).scaled(0.95, 1.2, 1).at(y=1.85, z=1.7)
    return (serpent(-2.3, 1.6) + neck + hood.at(y=1.92, z=1.45)).painted() + heads


def naga_tail() -> Shape:
    curl = rod(0.42, 0.9, LIGHT, top=0.3).turned(x=-45).at(y=0.9, z=-1.4)
    tip = rod(0.32, 0.9, WORN, top=0).turned(x=15).at(y=1.4, z=-2)
    return (serpent(-1.5, 2.3) + curl + tip).painted()


def lion() -> Shape:
    """Seated, with its chest out."""
    haunches = box(1.3, 0.8, 1, LIGHT, 0.2).at(y=0.3, z=-0.28) + box(0.95, 1.1, 0.9, LIGHT, 0.15).at(y=0.7, z=0.05)
    legs = box(0.34, 1, 0.4, LIGHT).at(0.32, 0.3, 0.52).paired()
    mane = lathe([(0, 0), (0.72, 0.1), (0.72, 0.5), (0, 0.6)], 8, DARK).turned(x=90).at(y=1.85, z=-0.2)
    head = box(0.8, 0.75, 0.5, LIGHT, 0.1).at(y=1.5, z=0.4) + box(0.5, 0.32, 0.2, LIGHT).at(y=1.52, z=0.7)
    tail = rod(0.1, 1.2, WORN, 4).at(y=0.8, z=-0.68)
    face = box(0.13, 0.13, 0.05, SHADE).at(0.2, 1.95, 0.65).paired() + box(0.52, 0.08, 0.18, RED).at(y=1.6, z=0.715)
    return (box(1.6, 0.3, 1.62, WORN) + haunches + legs + mane + head + tail).painted() + face


def elephant() -> Shape:
    legs = join(rod(0.42, 1.1, WORN).at(0.62, 0.3, z).paired() for z in (-1.2, 0.4))
    body = box(2.2, 1.7, 2.8, LIGHT, 0.35).at(y=1.1, z=-0.4) + box(1.4, 1.4, 1.1, LIGHT, 0.3).at(y=1.6, z=1.1)
    ears = box(0.62, 1.1, 0.16, WORN).at(0.89, 1.75, 1).paired()
    trunk = rod(0.18, 1.9, LIGHT, top=0.32).turned(x=-4).at(y=0.3, z=1.6)
    tusks = rod(0.1, 0.6, 0xFFFFFF, 4, 0).turned(x=125).at(0.45, 1.8, 1.3).paired()
    cloth = box(2.26, 1, 1.2, RED, 0.2).at(y=1.86, z=-0.45) + box(2.28, 0.14, 1.1, GOLD).at(y=1.9, z=-0.45)
    eyes = box(0.13, 0.16, 0.06, SHADE).at(0.36, 2.42, 1.64).paired()
    return (box(2.4, 0.3, 3.6, WORN) + legs + body + ears + trunk).painted() + tusks + cloth + eyes


def macaque() -> Shape:
    """It sits with a coconut held high, and faces -z like any sentry."""
    body = ball(0.5, FUR, sides=6).scaled(1, 1.15, 0.9).at(y=0.575)
    body += ball(0.33, SKIN, sides=6, bands=3).at(y=0.55, z=0.22)
    head = ball(0.44, FUR, sides=6).at(y=1.35) + ball(0.33, SKIN, sides=6, bands=3).at(y=1.3, z=0.2)
    ears = ball(0.17, SKIN, sides=4, bands=2).at(0.48, 1.42).paired()
    face = box(0.09, 0.12, 0.1, SHADE).at(0.12, 1.35, 0.42).paired() + box(0.28, 0.07, 0.1, 0xFFFFFF).at(y=1.17, z=0.43)
    legs = box(0.26, 0.26, 0.6, FUR).at(0.34, 0, 0.35).paired()
    arms = rod(0.11, 1, FUR, 4).turned(z=-22).at(0.38, 0.85)
    arms += rod(0.11, 0.75, FUR, 4).turned(z=140).at(-0.35, 0.95, 0.1)
    tail = rod(0.07, 0.6, FUR, 4).turned(x=-55).at(y=0.15, z=-0.3)
    tail += rod(0.07, 0.7, FUR, 4).turned(x=12).at(y=0.46, z=-0.78)
    coconut = ball(0.24, 0x56506B, sides=6, bands=3).at(0.76, 1.92)
    return (body + head + ears + face + legs + arms + tail + coconut).turned(y=180)


def bananas() -> Shape:
    """A heap of them in a basket."""
    fruit = lathe([(0, 0), (0.12, 0.2), (0.12, 0.6), (0, 0.85)], 4, BANANA).bent(
        lambda p: (p[0], p[1], p[2] + (p[1] - 0.42) ** 2)
    )
    heap = fruit.turned(x=-40).at(y=0.35, z=0.5).around(8) + fruit.turned(x=-15).at(y=0.55, z=0.12).around(4)
    return lathe([(0.5, 0), (0.7, 0.45), (0, 0.45)], 8, DARK_WOOD, BANANA) + heap


def kerbs() -> Shape:
    """Both kerbs of a swing bridge, so that they turn about its middle. Their ends flare to funnel a stone in."""
    flare = box(0.24, 0.26, 1.6, DARK_WOOD).at(z=0.8).bent(lambda p: (p[0] + p[2] * 0.32, p[1], p[2]))
    return (box(0.24, 0.26, 2.8, DARK_WOOD).at(z=1.4) + flare.at(z=2.8)).at(1.27).paired().around(2)


def shapes() -> dict[str, Shape]:
    return {
        "lotus-tower": tower(),
        **{f"lotus-tower-{name}": tower(colour) for name, colour in SASHES.items()},
        **{f"lotus-gate-{name}": gate(colour) for name, colour in SASHES.items()},
        "khmer-gallery": gallery(),
        "gopura": gopura(),
        "naga-head": naga_head(),
        "naga-tail": naga_tail(),
        "khmer-lion": lion(),
        "khmer-elephant": elephant(),
        "macaque": macaque(),
        "bananas": bananas(),
        "bridge-kerbs": kerbs(),
    }
