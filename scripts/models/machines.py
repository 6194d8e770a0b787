"""Props that work. Each faces -Z, and parts with names of their own are moved by the game."""

from glb import Part
from shape import Shape, ball, box, join, lathe, rod, sheet
from works import DARK_WOOD, GOLD, GRANITE, IRON, RED, SHADE, WOOD


def along_x(shape: Shape) -> Shape:
    return shape.turned(z=-90)


def lever() -> list[Part]:
    base = box(0.8, 0.25, 0.8, GRANITE, 0.06) + along_x(rod(0.26, 0.4, IRON, 8)).at(-0.2, 0.26)
    handle = rod(0.055, 0.9, WOOD, 5).at(y=0.3) + ball(0.17, 0xFFFFFF, sides=6).smooth().painted().at(y=1.25)
    return [Part("base", base), Part("handle", handle, (0, 0.3, 0))]


def sentry() -> list[Part]:
    """An angry idol with a cannon for a mouth."""
    base = lathe([(0.8, 0), (0.8, 0.25), (0.55, 0.4), (0.5, 0.7)], 8, IRON)
    skull = box(1.3, 1.2, 1.2, 0xC9564B, 0.16).at(y=0.65) + rod(0.16, 0.4, GOLD, 4, 0).at(0.42, 1.83).paired()
    glare = box(0.3, 0.18, 0.06, 0xFFF3B0).at(0.3, 1.45, -0.6) + box(0.46, 0.1, 0.12, SHADE).turned(z=18).at(
        0.3, 1.6, -0.6
    )
    muzzle = lathe(
        [(0.26, 0), (0.24, 0.5), (0.33, 0.52), (0.33, 0.68), (0.22, 0.68), (0, 0.4)], 8, IRON, *[GOLD] * 3, SHADE
    )
    return [Part("base", base + skull + glare.paired()), Part("muzzle", muzzle.turned(x=-68).at(y=1, z=-0.35))]


def cart() -> list[Part]:
    deck = box(1.7, 0.4, 2.6, WOOD, 0.05).at(y=0.4) + box(0.14, 0.3, 2.6, RED).at(0.8, 0.75).paired()
    horn = along_x(rod(0.24, 0.18, GOLD, 7)).at(0.3, 0.72, -1.5).paired()
    ram = rod(0.28, 1.2, DARK_WOOD).turned(x=-90).at(y=0.6, z=-0.4) + box(0.66, 0.66, 0.5, IRON, 0.12).at(
        y=0.28, z=-1.65
    )
    wheel = along_x(rod(0.45, 0.18, DARK_WOOD, 10) + box(0.14, 0.22, 0.8, GOLD) + box(0.8, 0.21, 0.14, GOLD))
    axles = [Part("wheel", wheel.at(0.86, 0.45, z).paired(), (0, 0.45, z)) for z in (-0.8, 0.85)]
    return [Part("body", deck + ram + horn), *axles]


def gate() -> list[Part]:
    bars = join(
        box(0.2, 2.7, 0.2, WOOD).at(0.6 * i - 1.8) + rod(0.15, 0.3, IRON, 4, 0).at(0.6 * i - 1.8, 2.7) for i in range(7)
    )
    return [Part("gate", bars + join(box(4, 0.22, 0.34, IRON).at(y=y) for y in (0.4, 1.3, 2.2)))]


def fan() -> list[Part]:
    blade = box(0.34, 0.8, 0.03, 0xFFF4DE).turned(y=25).at(y=0.2)
    hub = ball(0.2, RED, sides=6)
    blades = hub + join(blade.turned(z=72 * i) for i in range(5))
    return [
        Part("stand", rod(0.14, 1.2, DARK_WOOD, 5, 0.08).at(z=0.2)),
        Part("blades", blades.at(y=1.15), (0, 1.15, 0)),
    ]


def pennant() -> list[Part]:
    pole = rod(0.045, 2.2, DARK_WOOD, 5) + ball(0.1, GOLD, sides=5, bands=3).at(y=2.25)
    return [Part("pole", pole), Part("cloth", sheet([(0, 0.33, 0), (0, -0.33, 0), (1.1, 0, 0.1)], 0xFFFFFF).painted())]


def dial() -> list[Part]:
    return [
        Part("dial", lathe([(1, 0), (1, 0.9), (0.9, 1)], 12, IRON) + lathe([(0.9, 1), (0, 1)], 12, 0xFFFFFF).painted())
    ]


def models() -> dict[str, list[Part]]:
    return {make.__name__: make() for make in (lever, sentry, cart, gate, fan, pennant, dial)}
