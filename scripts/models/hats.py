"""What the crew can wear, in the order of the game's `Hat`. Each has its own outline from above and from behind, and
much of it takes its group's colour."""

from shape import Shape, ball, box, join, lathe, rod

WHITE, GOLD, IVORY, DARK = 0xFFFFFF, 0xFFCB45, 0xFFF6DF, 0x33263A
DOME = lathe([(0.325, -0.04), (0.27, 0.14), (0, 0.25)], 8, WHITE).smooth().painted()
BAND = lathe([(0.3, -0.06), (0.345, -0.04), (0.32, 0.05)], 8, 0x999999).smooth().painted()


def blob(radius: float, colour: int) -> Shape:
    return ball(radius, colour, sides=6, bands=3).smooth()


def first_four() -> list[Shape]:
    cone = lathe([(0.32, 0.03), (0.17, 0.3), (0, 0.6)], 8, WHITE).smooth().painted()
    bobble = ball(0.08, GOLD, sides=5, bands=2).smooth().at(y=0.6)
    brim = lathe([(0, 0), (0.45, 0.0), (0.25, 0.07)], 10, 0xBBBBBB, WHITE).painted()
    crown = lathe([(0.25, 0.06), (0.24, 0.14)], 8, WHITE) + rod(0.24, 0.16, WHITE, 8, 0.19).at(y=0.14).painted()
    horn = lathe([(0.09, 0), (0.08, 0.18), (0, 0.42)], 5, IVORY).bent(lambda p: (p[0] - p[1] ** 2 * 1.3, p[1], p[2]))
    plume = join(rod(0.05, 0.36, WHITE, 4, 0.12).turned(z=lean).at(y=0.14) for lean in (-48, -16, 16, 48))
    return [
        BAND + cone + bobble,
        brim + crown,
        DOME + horn.smooth().turned(z=-68).at(0.23, 0.1).paired(),
        BAND + DOME + plume.painted(),
    ]


def for_stars() -> list[Shape]:
    pot = lathe([(0.26, -0.02), (0.3, 0.24), (0.35, 0.24), (0.35, 0.33), (0, 0.31)], 8, WHITE, 0xAAAAAA, WHITE, 0x666666)
    petals = join(blob(0.075, WHITE).at(0.1).turned(z=72 * i) for i in range(5)) + blob(0.065, GOLD).at(z=0.04)
    flower = rod(0.025, 0.28, 0x4FA046, 4).at(y=0.3) + petals.at(y=0.62)
    topper = lathe([(0, 0), (0.42, 0.01), (0.25, 0.05)], 10, WHITE) + rod(0.25, 0.45, WHITE, 8, 0.3).at(y=0.16)
    blades = box(0.44, 0.09, 0.14, GOLD).turned(x=25).at(0.25, 0.42).around(2) + rod(0.03, 0.3, DARK, 4).at(y=0.22)
    points = (rod(0.11, 0.32, GOLD, 4, 0) + blob(0.045, IVORY).at(y=0.32)).turned(x=16).at(y=0.1, z=0.27).around(6)
    stones = box(0.16, 0.36, 0.16, IVORY).at(0.15, 0.12).paired() + box(0.62, 0.14, 0.2, WHITE).painted().at(y=0.48)
    return [
        pot.painted() + flower,
        topper.painted() + lathe([(0.25, 0.04), (0.25, 0.16)], 8, DARK),
        BAND + DOME + blades,
        DOME.scaled(0.9, 1.3, 0.9) + lathe([(0.33, -0.04), (0.35, 0.12)], 8, GOLD) + points,
        DOME + stones,
    ]


def for_secrets() -> list[Shape]:
    tines = join(rod(0.035, 0.22, IVORY, 4, 0.015).turned(z=50).at(y=y) for y in (0.14, 0.32))
    antler = (rod(0.05, 0.55, IVORY, 4, 0.025) + tines).turned(z=-42).at(0.14, 0.12)
    eyes = blob(0.028, DARK).at(0.08, 0.5, 0.29).paired()
    body = blob(0.32, WHITE).scaled(1.05, 0.7, 1.25).at(y=0.16) + blob(0.17, WHITE).at(y=0.46, z=0.18)
    tail = rod(0.12, 0.25, WHITE, 4, 0).turned(x=-50).at(y=0.2, z=-0.28)
    bill = box(0.17, 0.06, 0.16, 0xFF9A2E).at(y=0.39, z=0.37)
    bucket = lathe([(0.38, -0.05), (0.36, 0.03), (0.31, 0.26), (0.295, 0.32), (0.28, 0.42), (0, 0.42)], 8, 0x999999, WHITE, 0x999999, WHITE)
    claw = rod(0.04, 0.24, WHITE, 4) + rod(0.075, 0.22, WHITE, 4, 0).turned(z=-20).at(0.04, 0.2).paired()
    stalk = rod(0.02, 0.16, IVORY, 4) + blob(0.06, WHITE).at(y=0.18) + blob(0.03, DARK).at(y=0.18, z=0.05)
    shell = blob(0.36, WHITE).scaled(1.1, 0.5, 0.95).at(y=0.1) + claw.turned(z=-30).at(0.3, 0.12).paired()
    banana = lathe([(0.03, 0), (0.08, 0.14), (0.08, 0.34), (0.025, 0.5), (0, 0.53)], 4, 0xFFE04A, 0xFFE04A, 0xFFE04A, DARK)
    bunch = banana.bent(lambda p: (p[0] + p[1] ** 2 * 1.3, p[1], p[2])).at(0.04, 0.14).around(5)
    ear = lathe([(0.06, 0), (0.12, 0.28), (0.08, 0.5), (0, 0.62)], 5, WHITE).scaled(1, 1, 0.55).smooth()
    return [
        DOME + antler.paired(),
        (body + tail).painted() + eyes + bill,
        bucket.turned(z=9).painted(),
        shell.painted() + stalk.at(0.09, 0.2, 0.16).paired(),
        BAND + DOME + bunch,
        DOME + ear.turned(z=-14).at(0.14, 0.1).paired().painted(),
    ]


def hats() -> list[Shape]:
    return first_four() + for_stars() + for_secrets()
