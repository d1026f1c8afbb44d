#!/usr/bin/env python3
"""Draws cove.png, the stock level's terrain. The build uses the image and does not run this.

Coordinates are metres east and south of the centre. Each landform is a signed distance to its
shore, positive inland, and a profile turns that distance into a height.
"""
import math
import pathlib
import struct
import zlib

SAMPLES, CELL = 257, 4  # These four agree with cove.json.
BLACK, STEPS_PER_METRE = -24, 1024
PRECISION = 1 / 16  # Coarse heights keep the level small on the wire.

# Ridges, as chains of (x, z, half width).
MAINLAND = [
    [(-560, -600, 250), (-100, -640, 270), (560, -600, 230)],
    [(-620, -420, 230), (-590, -100, 170), (-570, 120, 110), (-490, 230, 40)],
    [(-440, -160, 70), (-350, -120, 42), (-275, -135, 24)],  # The bay's south arm.
    [(-110, -420, 80), (-120, -300, 46), (-150, -225, 24)],  # The bay's east arm.
    [(330, -480, 150), (290, -320, 80), (270, -215, 44)],  # The headland at the narrows.
]
ISLAND = [[(270, -80, 44), (285, 10, 85), (240, 110, 105), (320, 190, 55)]]
SKERRIES = [[(-230, 300, 22), (-195, 325, 13)], [(90, 370, 15), (96, 372, 15)]]
JOIN_RADIUS, CREST_RADIUS = 24, 14

NARROWS_X, NARROWS_Z, NARROWS_HALF_WIDTH, BANK_HEIGHT = 270, -148, 24, 5
BEACH_SHORE_Z, BEACH_X, BEACH_HALF_LENGTH, BEACH_SLOPE = -340, 70, 70, 0.1


def blend(low: float, high: float, value: float) -> float:
    t = min(max((value - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def mix(a: float, b: float, share: float) -> float:
    return a + (b - a) * share


def noise(x: float, z: float, wavelength: int) -> float:
    """Smooth value noise from -1 to 1, on a lattice that is turned away from the grid's."""
    u, v = (0.8 * x + 0.6 * z) / wavelength, (0.8 * z - 0.6 * x) / wavelength
    i, j = math.floor(u), math.floor(v)

    def corner(di: int, dj: int) -> float:
        n = ((i + di) * 374761393 + (j + dj) * 668265263 + wavelength * 1442695041) % 2**32
        n = (n ^ n >> 13) * 1274126177 % 2**32
        return (n ^ n >> 16) / 2**31 - 1

    s, t = blend(0, 1, u - i), blend(0, 1, v - j)
    return mix(mix(corner(0, 0), corner(1, 0), s), mix(corner(0, 1), corner(1, 1), s), t)


def roughness(x: float, z: float) -> float:
    return noise(x, z, 110) + noise(x, z, 50) / 2 + noise(x, z, 22) / 4


def inland(x: float, z: float, ridges: list[list[tuple[int, int, int]]]) -> float:
    """Distance from the shore of some ridges, whose joins are rounded."""
    total = 0.0
    for ridge in ridges:
        best = -math.inf
        for (ax, az, ar), (bx, bz, br) in zip(ridge, ridge[1:]):
            dx, dz = bx - ax, bz - az
            t = min(max(((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz), 0), 1)
            off_crest = math.hypot(x - ax - t * dx, z - az - t * dz, CREST_RADIUS)
            best = max(best, mix(ar, br, t) + CREST_RADIUS / 4 - off_crest)
        total += math.exp(best / JOIN_RADIUS)
    return JOIN_RADIUS * math.log(total)


def natural_height(x: float, z: float) -> float:
    bent_x, bent_z = x + 16 * noise(x, z, 90), z + 16 * noise(x, z, 80)
    distance = inland(bent_x, bent_z, MAINLAND + ISLAND + SKERRIES) + 15 * roughness(x, z)
    if distance < 0:
        return math.expm1(distance / 65) * (18 + 2.5 * noise(x, z, 170))
    return math.tanh(distance / 95) * (27 + 7 * roughness(z + 900, x))


def with_beach(x: float, z: float, height: float) -> float:
    """An even slope that faces south, in a shallow curve."""
    rise = BEACH_SLOPE * (BEACH_SHORE_Z + (x - BEACH_X) ** 2 / 330 - z)
    along = 1 - blend(BEACH_HALF_LENGTH, BEACH_HALF_LENGTH + 90, abs(x - BEACH_X))
    return mix(height, rise, along * (1 - blend(4, 13, abs(rise))))


def with_narrows(x: float, z: float, height: float) -> float:
    """A channel that a ship can pass, between level banks that can carry a bridge."""
    across = abs(z - NARROWS_Z)
    section = mix(-8, BANK_HEIGHT, blend(NARROWS_HALF_WIDTH - 12, NARROWS_HALF_WIDTH + 9, across))
    near = (1 - blend(10, 55, abs(x - NARROWS_X))) * (1 - blend(45, 85, across))
    return mix(height, section, near)


def pixel(column: int, row: int) -> int:
    x, z = (column - SAMPLES // 2) * CELL, (row - SAMPLES // 2) * CELL
    height = with_narrows(x, z, with_beach(x, z, natural_height(x, z)))
    return round((round(height / PRECISION) * PRECISION - BLACK) * STEPS_PER_METRE)


def chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def main() -> None:
    above, filtered = bytes(2 * SAMPLES), b""
    for row in range(SAMPLES):
        line = b"".join(struct.pack(">H", pixel(column, row)) for column in range(SAMPLES))
        filtered += b"\2" + bytes((a - b) % 256 for a, b in zip(line, above))  # The Up filter.
        above = line
    header = struct.pack(">IIBBBBB", SAMPLES, SAMPLES, 16, 0, 0, 0, 0)
    image = zlib.compress(filtered, 9)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", image) + chunk(b"IEND", b"")
    pathlib.Path(__file__).with_suffix(".png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


if __name__ == "__main__":
    main()
