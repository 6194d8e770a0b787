"""Writes shapes as binary glTF, a named node to each part."""

import json
import math
import struct
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from shape import Face, Shape, Vec, sub, total

FLOAT, UNSIGNED_SHORT = 5126, 5123


@dataclass(frozen=True)
class Part:
    name: str
    shape: Shape
    pivot: Vec = (0, 0, 0)


def linear(colour: int) -> Vec:
    channels = ((colour >> shift & 255) / 255 for shift in (16, 8, 0))
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return (r, g, b)


def rounded(v: Vec) -> Vec:
    """To a tenth of a millimetre and with no negative zero, so that every platform writes the same file."""
    return (round(v[0], 4) + 0.0, round(v[1], 4) + 0.0, round(v[2], 4) + 0.0)


def unit(v: Vec) -> Vec:
    length = math.hypot(*v)
    return (v[0] / length, v[1] / length, v[2] / length) if length else (0, 1, 0)


def weld(faces: Sequence[Face], pivot: Vec) -> tuple[list[tuple[Vec, Vec, Vec]], list[int]]:
    """Vertices (position, normal, colour) and the indices of their triangles."""
    meeting: dict[Vec, list[Vec]] = defaultdict(list)
    for face in faces:
        for point in face.points if face.smooth else ():
            meeting[rounded(point)].append(unit(face.normal()))
    vertices: dict[tuple[Vec, Vec, Vec], int] = {}
    indices: list[int] = []
    for face in faces:
        corners = []
        for point in face.points:
            normal = total(meeting[rounded(point)]) if face.smooth else face.normal()
            vertex = (rounded(sub(point, pivot)), rounded(unit(normal)), rounded(linear(face.colour)))
            corners.append(vertices.setdefault(vertex, len(vertices)))
        for second, third in pairwise(corners[1:]):
            indices += (corners[0], second, third)
    return list(vertices), indices


def encode(parts: Sequence[Part]) -> bytes:
    data = bytearray()
    root: dict[str, Any] = {
        "asset": {"version": "2.0", "generator": "Sarsen scripts/models"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(parts)))}],
        "materials": [{"name": name, "pbrMetallicRoughness": {"metallicFactor": 0}} for name in ("plain", "paint")],
        **{key: [] for key in ("nodes", "meshes", "accessors", "bufferViews")},
    }

    def store(packed: bytes, **accessor: Any) -> int:
        root["bufferViews"].append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data.extend(packed + bytes(-len(packed) % 4))
        root["accessors"].append({"bufferView": len(root["bufferViews"]) - 1, **accessor})
        return len(root["accessors"]) - 1

    def store_vectors(vectors: Sequence[Vec]) -> int:
        packed = b"".join(struct.pack("<3f", *v) for v in vectors)
        axes = list(zip(*vectors))
        limits = {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        return store(packed, componentType=FLOAT, type="VEC3", count=len(vectors), **limits)

    for part in parts:
        primitives = []
        for painted in sorted({face.painted for face in part.shape.faces}):
            vertices, indices = weld([face for face in part.shape.faces if face.painted == painted], part.pivot)
            attributes = dict(zip(("POSITION", "NORMAL", "COLOR_0"), map(store_vectors, zip(*vertices))))
            packed = struct.pack(f"<{len(indices)}H", *indices)
            triangles = store(packed, componentType=UNSIGNED_SHORT, type="SCALAR", count=len(indices))
            primitives.append({"attributes": attributes, "indices": triangles, "material": int(painted)})
        root["nodes"].append({"name": part.name, "mesh": len(root["meshes"]), "translation": part.pivot})
        root["meshes"].append({"primitives": primitives})

    root["buffers"] = [{"byteLength": len(data)}]
    text = json.dumps(root, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
