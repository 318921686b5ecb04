"""Saves one pattern with Pillow, pillow-heif and avifenc in many formats, for the tests of package photo.

    python tools/oracle/photos.py photo/testdata
"""
import pathlib
import struct
import subprocess
import sys
import tempfile

import numpy as np
import pillow_heif
from PIL import Image, ImageCms, ImageOps

folder = pathlib.Path(sys.argv[1])
y, x = np.mgrid[:16, :24]
colour = Image.fromarray(np.dstack([40 + 8 * x, 30 + 12 * y, 220 - 4 * x - 5 * y]).astype("u1"))
grey = colour.convert("L")
best = {"quality": 98, "subsampling": 0}

for name in ("rgb.png", "rgb.bmp", "rgb.ppm", "rgb.tif"):
    colour.save(folder / name)
colour.save(folder / "lzw.tif", compression="tiff_lzw")
colour.save(folder / "rgb.jpg", **best)
colour.save(folder / "progressive.jpg", progressive=True, **best)
colour.convert("CMYK").save(folder / "cmyk.jpg", **best)
colour.quantize(256).save(folder / "palette.png")
colour.quantize(256).save(folder / "palette.gif")
colour.save(folder / "lossless.webp", lossless=True)
colour.save(folder / "lossy.webp", quality=98)
colour.save(folder / "bad_profile.jpg", icc_profile=b"no profile" * 20, **best)
for name in ("grey.jpg", "grey.png", "grey.pgm"):
    grey.save(folder / name, quality=98)
for name in ("grey16.png", "grey16.tif", "grey16.pgm"):
    Image.fromarray(np.asarray(grey).astype("u2") * 257).save(folder / name)


def stored(orientation):
    """The pixels that Pillow shows as the pattern under this orientation, and the EXIF that says so."""
    exif = Image.Exif()
    exif[274] = orientation
    for candidate in [colour] + [colour.transpose(turn) for turn in Image.Transpose]:
        tagged = candidate.copy()
        tagged.info["exif"] = exif.tobytes()
        if np.array_equal(ImageOps.exif_transpose(tagged), colour):
            return candidate, exif


for orientation in range(1, 9):
    image, exif = stored(orientation)
    image.save(folder / f"turned{orientation}.jpg", exif=exif, **best)
image, exif = stored(6)
for name in ("turned.png", "turned.tif", "turned.webp"):
    image.save(folder / name, exif=exif, lossless=True)


def save_avif(image, name, **options):
    """avifenc turns an EXIF orientation into the format's own."""
    with tempfile.NamedTemporaryFile(suffix=".jpg") as file:
        image.save(file.name, quality=99, subsampling=0, **options)
        subprocess.run(["avifenc", "--min", "0", "--max", "6", file.name, folder / f"large/{name}.avif"], check=True, capture_output=True)


# A larger pattern, which can be cut into tiles, for phones' formats and for Display P3.
pillow_heif.register_heif_opener()
(folder / "large").mkdir(exist_ok=True)
y, x = np.mgrid[:144, :176]
levels = np.dstack([40 + x, 30 + y, 220 - x // 2 - y // 2])
colour, best = Image.fromarray(levels.astype("u1")), {"quality": 90, "chroma": 444, "subsampling": "4:4:4"}
colour.save(folder / "large/phone.heic", quality=90, tile_size=128)
colour.save(folder / "large/video_range.heic", matrix_coefficients=1, full_range_flag=0, **best)
for orientation in range(1, 9):
    image, exif = stored(orientation)
    save_avif(image, f"turned{orientation}", exif=exif)
    if orientation in (5, 6):
        image.save(folder / f"large/turned{orientation}.heic", exif=exif.tobytes(), **best)

linear = np.where(levels <= 10, levels / 255 / 12.92, ((levels / 255 + 0.055) / 1.055) ** 2.4)
to_p3 = np.array([[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]])
wide = Image.fromarray(np.round(255 * (1.055 * (linear @ to_p3.T) ** (1 / 2.4) - 0.055)).astype("u1"))
profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
for tag, xyz in {b"rXYZ": (0.5151, 0.2412, -0.0011), b"gXYZ": (0.2920, 0.6922, 0.0419), b"bXYZ": (0.1571, 0.0666, 0.7841)}.items():
    struct.pack_into(">3i", profile, struct.unpack_from(">I", profile, profile.index(tag) + 4)[0] + 8, *(round(65536 * v) for v in xyz))
profile = bytes(profile).replace("sRGB".encode("utf-16-be"), "P3  ".encode("utf-16-be"))
save_avif(wide, "p3", icc_profile=profile)
for extension in ("jpg", "png", "heic"):
    wide.save(folder / f"large/p3.{extension}", icc_profile=profile, **best)
wide.save(folder / "large/p3_by_number.heic", color_primaries=12, transfer_characteristics=13, **best)
