"""Makes hard photos of many kinds, and scores the points that faceband places on them.

    faceband landmarks PHOTOS -o POINTS --format csv --points auto
    python hard.py make PHOTOS POINTS HARD COUNT
    faceband landmarks HARD -o PLACED --format csv
    python hard.py score HARD PLACED [SHEETS]

The truth is the points of the unspoilt photo. SHEETS gets a contact sheet of the overlays of each kind.
"""
import collections
import pathlib
import sys

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from faces import LEFT_PUPIL, LIPS, NOSE_BASE, RIGHT_PUPIL, Face, clouds, colour, oval, read_points, read_table

SCORED = [LEFT_PUPIL, RIGHT_PUPIL, LIPS]
TOLERANCE = 0.15  # of the distance between the pupils


def eyes(face):
    return face.points[[LEFT_PUPIL, RIGHT_PUPIL]].mean()


def surgical_mask(face, random):
    corners = [*face.points[5:14], face.points[53]]
    face = face.filled([(z.real, z.imag) for z in corners], [(170, 205, 230), "white", (25, 25, 30)][random.integers(3)])
    for down in (-0.25, 0, 0.25):
        ImageDraw.Draw(face.image).line(face.around(face.points[LIPS], [-0.6 + 1j * down, 0.6 + 1j * down]), (120, 140, 160), 1)
    return face


def hand(face, _):
    skin = face.skin()
    for finger in range(4):
        shape = (oval(1.9, 0.3, 2) + 0.27j * (finger - 1.3) + 0.2) * np.exp(0.3j)
        face = face.filled(face.around(face.points[LIPS], shape), skin)
        ImageDraw.Draw(face.image).polygon(face.around(face.points[LIPS], shape), outline=tuple(int(0.6 * level) for level in skin))
    return face.filled(face.around(face.points[LIPS], oval(1.1, 1.3) + 1.1 + 0.45j), skin)


def sunglasses(face, _):
    for pupil in (LEFT_PUPIL, RIGHT_PUPIL):
        face = face.filled(face.around(face.points[pupil], oval(0.9, 0.65, 1.4)), (20, 18, 22))
    return face


def half_hidden(face, random):
    return face.filled(face.around(face.points[NOSE_BASE], oval(1.6, 4, 20) + random.choice([-0.85, 0.85])), colour(random))


def cut(side):
    def make(face, _):
        box = [0, 0, *face.image.size]
        box[side] = [face.points[LEFT_PUPIL].real, eyes(face).imag, face.points[RIGHT_PUPIL].real, face.points[LIPS].imag][side]
        return face.cropped(*box)
    return make


def composite(offset, masked):
    return lambda face, _: (face.masked("grey") if masked else face).misaligned(offset, "grey")


def tiny(face_width, size, degrees=0):
    def make(face, random):
        face = face.turned(degrees).scaled(face_width / np.ptp(face.points.real))
        image = Image.blend(clouds((size[0] // 8, size[1] // 8), 30, random), Image.new("RGB", (size[0] // 8, size[1] // 8), "grey"), 0.6)
        image = image.resize(size)
        corner = [int(random.integers(size[k] - face.image.size[k])) for k in range(2)]
        image.paste(face.image, tuple(corner))
        return Face(image, face.points + complex(*corner))
    return make


def faceless(draw):
    return lambda face, random: Face(draw(face, random), face.points * np.nan)


def spots(_, random):
    image = Image.new("RGB", (500, 400), (200, 160, 130))
    for x, y, radius in random.uniform([0, 0, 8], [500, 400, 70], (45, 3)):
        shade = random.uniform(0.2, 1)
        paint = tuple(int(level * random.uniform(0.8, 1.2) * shade) for level in (210, 165, 135))
        ImageDraw.Draw(image).ellipse([x - radius, y - radius, x + radius, y + radius], paint)
    return image.filter(ImageFilter.GaussianBlur(random.uniform(2, 10)))


def phase_scrambled(face, random):
    levels = np.asarray(face.image, float)
    phases = np.exp(1j * np.angle(np.fft.fft2(random.random(levels.shape[:2]))))
    return Image.fromarray(np.fft.ifft2(np.fft.fft2(levels, axes=(0, 1)) * phases[..., None], axes=(0, 1)).real.clip(0, 255).astype(np.uint8))


KINDS = {
    **{f"turned_{degrees}": lambda face, _, degrees=degrees: face.turned(degrees) for degrees in (90, 135, 180, 225, 270)},
    "turned_any": lambda face, random: face.turned(random.uniform(30, 330)),
    "mouth_mask": surgical_mask,
    "mouth_hand": hand,
    "mouth_bar": lambda face, _: face.filled(face.around(face.points[LIPS], oval(1.6, 0.6, 50)), "black"),
    "eyes_bar": lambda face, _: face.filled(face.around(eyes(face), oval(2.2, 0.5, 50)), "black"),
    "eyes_glasses": sunglasses,
    "half_hidden": half_hidden,
    **{f"cut_{name}": cut(side) for side, name in enumerate(["left", "top", "right", "bottom"])},
    "composite_25": composite(0.25, True),
    "composite_50": composite(-0.5, True),
    "composite_100": composite(1, True),
    "composite_unmasked": composite(0.4, False),
    "composite_inverted": lambda face, random: composite(0.5, True)(face, random).turned(180),
    "tiny_45_in_4000": tiny(45, (4000, 3000)),
    "tiny_30_in_2000": tiny(30, (1500, 2000)),
    "tiny_inverted": tiny(60, (3000, 2000), 180),
    "none_spots": faceless(spots),
    "none_phases": faceless(phase_scrambled),
}


def make(photos, points, out, count):
    truths = read_points(points)
    rows = ["photo,left_x,left_y,right_x,right_y,lips_x,lips_y"]
    for k, name in enumerate(sorted(truths)[::max(1, len(truths) // count)][:count]):
        face = Face(Image.open(pathlib.Path(photos, name)).convert("RGB"), truths[name])
        face = face.scaled(min(1, 600 / max(face.image.size)))
        for kind, spoil in KINDS.items():
            spoilt = spoil(face, np.random.default_rng(k))
            file = f"{kind}/{pathlib.Path(name).stem}.jpg"
            (out / kind).mkdir(parents=True, exist_ok=True)
            spoilt.image.save(out / file, quality=92)
            rows.append(file + "," + ",".join(f"{z.real:.1f},{z.imag:.1f}" for z in spoilt.points[SCORED]))
    (out / "truth.csv").write_text("\n".join(rows) + "\n")


def overlay(path, points, truth, caption, side=200):
    face = Face(Image.open(path).convert("RGB"), points)
    if max(face.image.size) > 1000 and not np.isnan(truth[0]):
        centre = truth.mean()
        face = face.cropped(centre.real - 70, centre.imag - 70, centre.real + 70, centre.imag + 70)
    face = face.scaled(side / max(face.image.size))
    tile = Image.new("RGB", (side, side + 24), "white")
    tile.paste(face.image)
    pen = ImageDraw.Draw(tile)
    for k, z in enumerate(face.points):
        pen.ellipse([z.real - 1, z.imag - 1, z.real + 1, z.imag + 1], "red" if k >= 64 else "lime")
    pen.text((2, side), caption[:40] + "\n" + caption[40:80], "black", spacing=0)
    return tile


def save_sheet(tiles, path, columns=8):
    width, height = tiles[0].size
    sheet = Image.new("RGB", (columns * width, -(-len(tiles) // columns) * height), "white")
    for k, tile in enumerate(tiles):
        sheet.paste(tile, (k % columns * width, k // columns * height))
    path.parent.mkdir(parents=True, exist_ok=True)
    sheet.save(path, quality=88)


def score(hard, placed, sheets=None):
    points = read_points(placed, ("ok", "flagged"))
    results = {row["photo"]: row for row in read_table(pathlib.Path(placed, "photos.csv"))}
    counts, tiles = collections.defaultdict(collections.Counter), collections.defaultdict(list)
    for row in read_table(hard / "truth.csv"):
        name, kind = row["photo"], row["photo"].split("/")[0]
        truth = np.array([complex(float(row[part + "_x"]), float(row[part + "_y"])) for part in ("left", "right", "lips")])
        status = results[name]["status"]
        right = name in points and abs(points[name][SCORED] - truth).max() <= TOLERANCE * abs(truth[0] - truth[1])
        counts[kind].update({"photos": 1, status: 1, "right": int(right), "ok but wrong": int(status == "ok" and not right)})
        if sheets:
            tiles[kind].append(overlay(hard / name, points.get(name, np.array([])), truth, status + " " + results[name]["note"]))
    columns = ["photos", "right", "ok", "flagged", "skipped", "ok but wrong"]
    counts["all"] = sum(counts.values(), collections.Counter())
    print(f"{'':20}", *columns, sep="\t")
    for kind, count in counts.items():
        print(f"{kind:20}", *(count[column] for column in columns), sep="\t")
    for kind, some in tiles.items():
        save_sheet(some, pathlib.Path(sheets, kind + ".jpg"))


if __name__ == "__main__":
    if sys.argv[1] == "make":
        make(sys.argv[2], sys.argv[3], pathlib.Path(sys.argv[4]), int(sys.argv[5]))
    else:
        score(pathlib.Path(sys.argv[2]), *sys.argv[3:])
