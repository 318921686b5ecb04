"""What the scripts in this folder share: a photo with its true points, and ways to spoil it."""
import csv
import dataclasses
import pathlib

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

LEFT_PUPIL, RIGHT_PUPIL, NOSE_BASE, LIPS, CHIN = 50, 51, 55, 77, 9
OUTLINE = slice(0, 18)


@dataclasses.dataclass
class Face:
    """A picture and its points in the layout face82, as complex numbers. Methods return new faces."""
    image: Image.Image
    points: np.ndarray

    @property
    def unit(self):
        return abs(self.points[LEFT_PUPIL] - self.points[RIGHT_PUPIL])

    def around(self, centre, shape):
        """Corners that are given in pupil distances, turned with the face and moved to a centre."""
        corners = centre + np.asarray(shape) * (self.points[RIGHT_PUPIL] - self.points[LEFT_PUPIL])
        return [(z.real, z.imag) for z in corners]

    def skin(self):
        cheek = self.points[[LEFT_PUPIL, RIGHT_PUPIL, NOSE_BASE, LEFT_PUPIL]].mean()
        return self.image.getpixel((int(cheek.real), int(cheek.imag)))

    def turned(self, degrees, background="grey"):
        image = self.image.rotate(degrees, Image.BICUBIC, expand=True, fillcolor=background)
        return Face(image, (self.points - middle(self.image)) * np.exp(-1j * np.radians(degrees)) + middle(image))

    def scaled(self, factor):
        size = [max(1, round(side * factor)) for side in self.image.size]
        return Face(self.image.resize(size, Image.LANCZOS), (self.points + 0.5 + 0.5j) * factor - 0.5 - 0.5j)

    def cropped(self, left, top, right, bottom):
        left, top = max(0, int(left)), max(0, int(top))
        box = left, top, min(self.image.width, int(right)), min(self.image.height, int(bottom))
        return Face(self.image.crop(box), self.points - complex(left, top))

    def filled(self, corners, fill, outside=False, feather=0):
        """Paints a polygon, or all but it, with a colour or a picture of the same size."""
        mask = Image.new("L", self.image.size, 255 * outside)
        ImageDraw.Draw(mask).polygon(corners, fill=255 * (not outside))
        image = self.image.copy()
        image.paste(fill, mask=mask.filter(ImageFilter.GaussianBlur(int(feather))))
        return Face(image, self.points)

    def masked(self, colour):
        return self.filled([(z.real, z.imag) for z in self.points[OUTLINE]], colour, outside=True)

    def misaligned(self, offset, colour, cut=0.5, gap=0):
        """Shifts the lower half by a share of the face's width. cut runs from the pupils to the base of the nose."""
        eyes = self.points[[LEFT_PUPIL, RIGHT_PUPIL]].mean().imag
        row = int(eyes + cut * (self.points[NOSE_BASE].imag - eyes))
        shift = int(offset * np.ptp(self.points.real))
        width, height = self.image.size
        image = Image.new("RGB", (width + abs(shift), height + gap), colour)
        image.paste(self.image.crop((0, 0, width, row)), (max(0, -shift), 0))
        image.paste(self.image.crop((0, row, width, height)), (max(0, shift), row + gap))
        return Face(image, self.points + np.where(self.points.imag < row, max(0, -shift), complex(max(0, shift), gap)))


def middle(image):
    return complex(image.width - 1, image.height - 1) / 2


def oval(width, height, squareness=1):
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    def bend(x):
        return np.sign(x) * abs(x) ** (1 / squareness)
    return bend(np.cos(angles)) * width / 2 + 1j * bend(np.sin(angles)) * height / 2


def colour(random):
    return tuple(int(level) for level in random.integers(0, 256, 3))


def clouds(size, cells, random):
    return Image.fromarray(random.integers(0, 256, (cells, cells, 3), np.uint8)).resize(size, Image.BICUBIC)


def read_points(folder, statuses=("ok",)):
    """The points that `faceband landmarks --format csv` wrote into a folder, for the photos that have one of the statuses."""
    points = {}
    for row in read_table(pathlib.Path(folder, "all_landmarks.csv")):
        points.setdefault(row["photo"], []).append(complex(float(row["x"]), float(row["y"])))
    photos = read_table(pathlib.Path(folder, "photos.csv"))
    return {row["photo"]: np.array(points[row["photo"]]) for row in photos if row["status"] in statuses}


def read_table(path):
    with open(path, encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
