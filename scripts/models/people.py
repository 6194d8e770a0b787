"""The crew and the judge: rigid parts that the game turns about their pivots."""

from glb import Part
from hats import hats
from shape import Shape, ball, box, join, lathe, rod, sheet

SKIN, NOSE, DARK, WHITE, LEATHER, GOLD = 0xFFCFA0, 0xF79F80, 0x33263A, 0xFFFFFF, 0x6B4432, 0xFFCB45
HIP, SHOULDER, NECK, BROW = 0.42, 0.88, 0.96, 1.36


def head() -> Shape:
    skull = ball(0.3, SKIN, sides=8, bands=5).scaled(1.05, 0.95, 1).smooth().at(y=1.22)
    eye = lathe([(0.04, 0), (0, 0.02)], 7, DARK).turned(x=90).scaled(1, 1.45, 1).turned(y=20).at(0.115, 1.25, 0.262)
    hair = ball(0.29, LEATHER, sides=6, bands=3).smooth().at(y=1.22, z=-0.06)
    return skull + hair + eye.paired() + ball(0.075, NOSE, sides=5, bands=3).smooth().at(y=1.17, z=0.29)


def limbs(sleeve: Shape) -> list[Part]:
    forearm = lathe([(0, -0.47), (0.105, -0.39), (0.06, -0.29), (0.07, -0.1)], 5, SKIN).smooth()
    arm = (sleeve + forearm).at(0.29, SHOULDER)
    shin = lathe([(0.065, 0.08), (0.09, HIP + 0.04)], 5, SKIN).smooth()
    leg = (shin + box(0.17, 0.11, 0.28, LEATHER).at(z=0.04)).at(0.13)
    return [
        Part("arm-left", arm, (0.29, SHOULDER, 0)),
        Part("arm-right", arm.mirrored(), (-0.29, SHOULDER, 0)),
        Part("leg-left", leg, (0.13, HIP, 0)),
        Part("leg-right", leg.mirrored(), (-0.13, HIP, 0)),
    ]


def sleeve(colour: int) -> Shape:
    return lathe([(0.105, -0.17), (0.11, 0.0), (0, 0.08)], 5, colour).smooth()


def person() -> list[Part]:
    profile = [(0, 0.33), (0.3, 0.33), (0.275, 0.54), (0.275, 0.62), (0.25, 0.86), (0.1, 1.0)]
    tunic = lathe(profile, 8, 0xAAAAAA, WHITE, 0x777777, WHITE).scaled(1, 1, 0.85).smooth().painted()
    worn = [Part(f"hat-{i}", hat.turned(x=-3).at(y=BROW, z=-0.02), (0, NECK, 0)) for i, hat in enumerate(hats())]
    body = [Part("body", tunic, (0, HIP, 0)), Part("head", head(), (0, NECK, 0))]
    return body + limbs(sleeve(WHITE).painted()) + worn


def judge() -> list[Part]:
    """The same joints as a person, so the same poses fit."""
    purple = 0x6A3FA0
    profile = [(0, 0.14), (0.39, 0.14), (0.375, 0.24), (0.36, 0.55), (0.26, 0.86), (0.1, 1.0)]
    robe = lathe(profile, 8, purple, GOLD, purple).smooth()
    beard = rod(0.2, 0.55, WHITE, 6, 0).scaled(1.1, 1, 0.7).turned(x=162).at(y=1.12, z=0.2).smooth()
    brow = box(0.17, 0.055, 0.07, WHITE).turned(z=14).at(0.125, 1.33, 0.26).paired()
    mitre = lathe([(0.31, 0), (0.3, 0.1), (0.37, 0.6), (0, 0.66)], 8, GOLD, purple, GOLD).turned(x=-10).at(y=1.39)
    staff = join(rod(0.035, 0.3, (WHITE, 0xE5484D)[i % 2], 4).at(y=0.3 * i) for i in range(6))
    flag = sheet([(0, 1.8, 0), (0, 1.5, 0), (0, 1.65, -0.4)], GOLD)
    return [
        Part("body", robe, (0, HIP, 0)),
        Part("head", head() + beard + brow, (0, NECK, 0)),
        Part("hat-0", mitre, (0, NECK, 0)),
        Part("staff", (staff + flag).at(y=-0.4).turned(x=70).at(-0.29, SHOULDER - 0.4), (-0.29, SHOULDER, 0)),
        *limbs(sleeve(purple)),
    ]


def models() -> dict[str, list[Part]]:
    return {"person": person(), "judge": judge()}
