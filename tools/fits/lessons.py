"""Makes the pictures from which train.py learns to tell a wrong fit.

    python lessons.py PHOTOS POINTS OUT COUNT

POINTS is the output of `faceband landmarks PHOTOS --format csv`. OUT gets the pictures and lessons.csv.
"""
import pathlib
import sys

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps

from faces import LEFT_PUPIL, LIPS, NOSE_BASE, RIGHT_PUPIL, Face, clouds, colour, oval, read_points


def plain(random):
    return [colour(random), "black", "white", "grey", (int(random.integers(256)),) * 3][random.integers(5)]


def scenery(face, random):
    """A corner of a photo, enlarged."""
    side = int(random.uniform(0.15, 0.32) * min(face.image.size))
    left, top = random.integers(2) * (face.image.width - side), random.integers(face.image.height - side)
    return face.image.crop((left, top, left + side, top + side)).resize(face.image.size, Image.BICUBIC).rotate(90 * random.integers(4))


def material(face, random):
    """What a cover is made of."""
    size = face.image.size
    shade = random.uniform(0.75, 1.2)
    skin = tuple(int(min(255, level * shade)) for level in face.skin())
    ground = Image.new("RGB", size, skin if random.random() < 0.35 else plain(random))
    match random.integers(8):
        case 0:
            return scenery(face, random)
        case 1:
            return Image.blend(ground, clouds(size, random.integers(8, 250), random), random.uniform(0.1, 1))
        case 2 | 3:
            folds, slope = ground.copy(), random.normal(0, 0.7) * size[0]
            for y in range(-2 * size[1], 3 * size[1], random.integers(6, 22)):
                ImageDraw.Draw(folds).line([0, y, size[0], y + slope], "black", int(random.integers(1, 4)))
            return Image.blend(ground, folds, random.uniform(0.1, 0.6))
        case 4:
            cells = max(2, int(size[0] / face.unit / random.uniform(0.35, 0.6)))
            return face.image.resize((cells, cells), Image.BOX).resize(size, Image.NEAREST)
    return ground


def cover(face, centre, width, height, random):
    shape = oval(width, height, random.choice([1, 2, 20])) * np.exp(1j * random.normal(0, 0.1))
    shift = complex(*random.normal(0, 0.04, 2)) * face.unit
    return face.filled(face.around(centre + shift, shape), material(face, random), feather=random.choice([0, 0, 1, 2]))


def mouth(face, random):
    height = random.uniform(0.55, 2)
    centre = face.points[LIPS] + 1j * face.unit * (0.05 + random.uniform(-0.3, 0.3) * (height - 0.55))
    return cover(face, centre, random.uniform(1.1, 2.8), height, random)


def eyes(face, random):
    pupils = face.points[[LEFT_PUPIL, RIGHT_PUPIL]]
    match random.integers(4):
        case 0:
            return cover(face, random.choice(pupils), random.uniform(0.7, 1.2), random.uniform(0.5, 1.3), random)
        case 1:
            lens, fill = oval(random.uniform(0.7, 1), random.uniform(0.45, 0.8), 1.5), plain(random)
            return face.filled(face.around(pupils[0], lens), fill).filled(face.around(pupils[1], lens), fill)
    height = random.uniform(0.35, 1.5)
    return cover(face, pupils.mean() - 0.3j * random.random() * face.unit * (height - 0.35), random.uniform(1.8, 3), height, random)


def side(face, random):
    """Hides one side of the face, with its eye."""
    width, way = random.uniform(1, 2.2), random.choice([-1, 1])
    pupils = face.points[[LEFT_PUPIL, RIGHT_PUPIL]]
    centre = face.points[NOSE_BASE] + way * (width / 2 + random.uniform(-0.2, 0.2)) * (pupils[1] - pupils[0])
    return cover(face, centre, width, random.uniform(2.6, 5), random)


def misaligned(face, random):
    return halved(face, random.choice([-1, 1]) * 0.1 * 10 ** random.random(), random)


def halved(face, offset, random):
    ground = plain(random)
    face = face.turned(np.degrees(np.angle(face.points[RIGHT_PUPIL] - face.points[LEFT_PUPIL])), ground)
    if random.random() < 0.75:
        face = framed(face, ground, random)
    return face.misaligned(offset, ground, random.uniform(0.3, 1), random.choice([0, 0, 1, 3]))


def framed(face, ground, random):
    if random.random() < 0.5:
        return face.masked(ground)
    centre = face.points[[LEFT_PUPIL, RIGHT_PUPIL, NOSE_BASE]].mean()
    shape = oval(random.uniform(1.9, 2.6), random.uniform(2.8, 3.6))
    return face.filled(face.around(centre, shape), ground, outside=True, feather=random.choice([0, 0, 3]))


def ordinary(face, random):
    if random.random() < 0.1:  # a close crop
        low, high, room = face.points.real.min(), face.points.real.max(), random.uniform(0, 0.3) * face.unit
        return face.cropped(low - room, face.points.imag.min() - room, high + room, face.points.imag.max() + room)
    if random.random() < 0.05:  # an aligned composite
        return halved(face, 0, random)
    if random.random() < 0.15:  # something beside the face
        return cover(face, face.points[NOSE_BASE] + 2 * face.unit * np.exp(2j * np.pi * random.random()), 1.3, 1.3, random)
    return face.turned(random.normal(0, 15), plain(random)) if random.random() < 0.3 else face


def turned(face, random):
    if random.random() < 0.15:
        face = [mouth, eyes, misaligned][random.integers(3)](face, random)
    return face.turned(random.choice([180, random.uniform(50, 310), random.uniform(50, 310)]), plain(random))


def faceless(face, random):
    image = scenery(face, random) if random.random() < 0.5 else clouds(face.image.size, random.integers(3, 40), random)
    shapes = Face(image, face.points * np.nan)
    for _ in range(random.choice([0, 0, 5, 30, 60])):
        corners = oval(*random.uniform(8, 130, 2), random.choice([1, 1, 9])) + complex(*random.uniform(0, image.width, 2))
        ImageDraw.Draw(image).polygon([(z.real, z.imag) for z in corners], colour(random))
    return shapes


def shuffled(face, random):
    """Tiles of the face in another order, which are no face."""
    count = random.integers(3, 7)
    left, top = face.points.real.min(), face.points.imag.min()
    width, height = int(np.ptp(face.points.real) / count), int(np.ptp(face.points.imag) / count)
    corners = [(int(left) + k % count * width, int(top) + k // count * height) for k in random.permutation(count * count)]
    image = face.image.copy() if random.random() < 0.3 else Image.new("RGB", face.image.size, plain(random))
    for (x, y), to in zip(corners, corners[1:] + corners[:1]):
        image.paste(face.image.crop((x, y, x + width, y + height)), to)
    return Face(image, face.points * np.nan)


def photographed(face, random):
    """Changes that leave a face as fit for use as it was."""
    if random.random() < 0.15:
        face = face.scaled(random.uniform(0.3, 0.7))
    image = face.image
    if random.random() < 0.25:
        image = image.filter(ImageFilter.GaussianBlur(random.uniform(0.002, 0.013) * image.width))
    if random.random() < 0.2:
        image = image.filter(ImageFilter.UnsharpMask(2, int(random.uniform(50, 200)), 0))
    if random.random() < 0.3:
        image = ImageEnhance.Contrast(image).enhance(random.uniform(0.4, 1.3))
    if random.random() < 0.3:
        image = ImageEnhance.Brightness(image).enhance(random.uniform(0.45, 1.3))
    if random.random() < 0.1:
        image = Image.blend(image, clouds(image.size, image.width, random), random.uniform(0.03, 0.2))
    return Face(ImageOps.grayscale(image) if random.random() < 0.3 else image, face.points)


KINDS = [ordinary] * 8 + [mouth] * 3 + [eyes] * 3 + [side] * 2 + [misaligned] * 3 + [turned] * 3 + [faceless] * 2 + [shuffled]


def main(photos, points, out, count):
    truths = read_points(points)
    names = sorted(truths)
    out.mkdir(parents=True, exist_ok=True)
    rows = ["photo,kind,left_x,left_y,right_x,right_y,lips_x,lips_y"]
    for k in range(count):
        random = np.random.default_rng(k)
        name, kind = names[random.integers(len(names))], KINDS[k % len(KINDS)]
        face = Face(Image.open(photos / name).convert("RGB"), truths[name])
        if kind not in (misaligned, faceless) and random.random() < 0.25:
            face = framed(face, plain(random), random)
        face = photographed(kind(face, random), random)
        face.image.save(out / f"{k:05}.jpg", quality=int(random.integers(70, 98)))
        places = ",".join(f"{z.real:.1f},{z.imag:.1f}" for z in face.points[[LEFT_PUPIL, RIGHT_PUPIL, LIPS]])
        rows.append(f"{k:05}.jpg,{kind.__name__},{places}")
    (out / "lessons.csv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main(*map(pathlib.Path, sys.argv[1:4]), int(sys.argv[4]))
