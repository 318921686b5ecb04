"""Saves small pictures in many colour spaces and layouts, for the tests of package photo.

    python tools/oracle/colours.py photo/testdata

Beside each file in colours/ goes NAME.want.png: the sRGB picture that LittleCMS, libheif, libavif or libtiff makes of it.
The files in refused/ are named by a word of the message that they must get.
It needs Pillow, pillow-heif, tifffile, avifenc, avifdec and ImageMagick.
"""
import io
import itertools
import pathlib
import struct
import subprocess
import sys
import tempfile
import zlib

import numpy as np
import pillow_heif
import tifffile
from PIL import Image, ImageCms

folder, refused = (pathlib.Path(sys.argv[1]) / name for name in ("colours", "refused"))
folder.mkdir(exist_ok=True)
refused.mkdir(exist_ok=True)
temporary = tempfile.TemporaryDirectory()
scratch = pathlib.Path(temporary.name)
BEST = {"quality": 98, "subsampling": 0}


def pattern(width, height):
    y, x = np.mgrid[:height, :width] / np.array([height, width])[:, None, None]
    return Image.fromarray(np.dstack([70 + 150 * x, 60 + 140 * y, 200 - 60 * x - 70 * y]).astype("u1"))


def run(*words):
    subprocess.run([str(word) for word in words], check=True, capture_output=True)


def want(name, image):
    image.info.clear()
    image.save(folder / f"{name}.want.png", optimize=True)


def save(name, image, shown, **options):
    image.info.clear()
    image.save(folder / name, **options)
    want(name, shown)


# Profiles, from the published colorants of each space under D50.

def fixed(*values):
    return b"".join(struct.pack(">i", round(65536 * value)) for value in values)


D50 = fixed(0.9642, 1, 0.8249)
SRGB_CURVE = b"para\0\0\0\0\0\3\0\0" + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
COLORANTS = {
    "srgb": [(0.43607, 0.22249, 0.01392), (0.38515, 0.71687, 0.09708), (0.14307, 0.06061, 0.71410)],
    "adobe": [(0.60974, 0.31111, 0.01947), (0.20528, 0.62567, 0.06087), (0.14919, 0.06322, 0.74457)],
    "p3": [(0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)],
    "prophoto": [(0.79767, 0.28804, 0), (0.13519, 0.71188, 0), (0.03134, 0.00009, 0.82491)],
    "bt2020": [(0.67348, 0.27904, -0.00194), (0.16566, 0.67534, 0.02998), (0.12505, 0.04561, 0.79684)],
}


def profile(space, tags, kind=b"mntr", connection=b"XYZ "):
    tags = {b"wtpt": b"XYZ \0\0\0\0" + D50, **tags}
    table, body = b"", b""
    for name, content in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(content))
        body += content + bytes(-len(content) % 4)
    header = struct.pack(">I4xI", 132 + len(table + body), 0x02400000) + kind + space + connection + bytes(12) + b"acsp"
    return (header.ljust(68, b"\0") + D50).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def curve(gamma):
    return b"para" + bytes(8) + fixed(gamma) if gamma else SRGB_CURVE


def rgb_profile(gamut, gamma=None, **more):
    tags = {name.encode(): content for name, content in more.items()}
    for letter, colorant in zip((b"r", b"g", b"b"), COLORANTS[gamut]):
        tags[letter + b"XYZ"] = b"XYZ \0\0\0\0" + fixed(*colorant)
        tags[letter + b"TRC"] = curve(gamma)
    return profile(b"RGB ", tags)


def ink_profile():
    """Made-up inks, as a table from their 16 mixtures to Lab."""
    table = b""
    for c, m, y, k in itertools.product((0, 1), repeat=4):
        lightness = (1 - 0.3 * c) * (1 - 0.4 * m) * (1 - 0.1 * y) * (1 - k)
        a, b = (1 - k) * (40 * m - 25 * c), (1 - k) * (45 * y - 25 * c)
        table += struct.pack(">3H", round(lightness * 0xFF00), 256 * (128 + a), 256 * (128 + b))
    line = struct.pack(">2H", 0, 0xFFFF)
    lut = b"mft2\0\0\0\0\4\3\2\0" + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + struct.pack(">2H", 2, 2) + 4 * line + table + 3 * line
    return profile(b"CMYK", {b"A2B0": lut, b"A2B1": lut}, b"scnr", b"Lab ")


SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
PROPHOTO, ADOBE, LINEAR = rgb_profile("prophoto", 1.8), rgb_profile("adobe", 563 / 256), rgb_profile("srgb", 1)
P3, GREY, INKS = rgb_profile("p3"), profile(b"GRAY", {b"kTRC": curve(1.5)}), ink_profile()


def convert(image, source, target=SRGB):
    out = ImageCms.profileToProfile(image.convert("RGB") if image.mode in ("P", "RGBA") else image, io.BytesIO(source),
                                    io.BytesIO(target), ImageCms.Intent.RELATIVE_COLORIMETRIC, "RGB", flags=ImageCms.Flags.NOOPTIMIZE)
    out.info.clear()
    return out


colour = pattern(48, 32)
grey = colour.convert("L")
prophoto, adobe, linear, p3 = (convert(colour, SRGB, space) for space in (PROPHOTO, ADOBE, LINEAR, P3))
(scratch / "prophoto.icc").write_bytes(PROPHOTO)
prophoto.save(scratch / "prophoto.png")

# A profile, in every format that can hold one.
for extension in ("tif", "png", "jpg", "webp"):
    save(f"prophoto.{extension}", prophoto, convert(prophoto, PROPHOTO), icc_profile=PROPHOTO, lossless=True,
         **BEST if extension == "jpg" else {})
for name, options in {"prophoto.bmp": [], "prophoto16.tif": ["-depth", 16, "-compress", "zip"], "prophoto.gif": []}.items():
    run("convert", scratch / "prophoto.png", "-profile", scratch / "prophoto.icc", *options, folder / name)
    want(name, convert(Image.open(folder / name), PROPHOTO))
for extension in ("tif", "png", "jpg"):
    save(f"grey.{extension}", grey, convert(grey, GREY), icc_profile=GREY, **BEST if extension == "jpg" else {})
for extension in ("tif", "png"):
    save(f"grey16.{extension}", Image.fromarray(np.asarray(grey).astype("u2") * 257), convert(grey, GREY), icc_profile=GREY)
save("grey_with_alpha.png", grey.convert("LA"), convert(grey, GREY), icc_profile=GREY)
save("grey_with_rgb_profile.png", grey, convert(grey.convert("RGB"), PROPHOTO), icc_profile=PROPHOTO)
save("leftover_grey_profile.png", colour, colour, icc_profile=GREY)
save("leftover_ink_profile.jpg", colour, colour, icc_profile=INKS, **BEST)
inks = colour.convert("CMYK")
save("inks.jpg", inks, convert(inks, INKS), icc_profile=INKS, **BEST)
save("inks.tif", inks, convert(inks, INKS), icc_profile=INKS, compression="tiff_lzw")
colour.save(refused / "profile.jpg", icc_profile=PROPHOTO[:300])
colour.save(refused / "HDR_profile.png", icc_profile=rgb_profile("bt2020", cicp=b"cicp\0\0\0\0\x09\x10\0\1"))

# TIFF's other layouts.
save("inks_without_profile.tif", inks, colour, compression="tiff_adobe_deflate")
for mode in ("RGB", "YCbCr", "L"):
    name = f"jpeg_{mode.lower()}.tif"
    colour.convert(mode).save(folder / name, compression="jpeg", quality=95, strip_size=2400)
    want(name, Image.open(folder / name).convert("RGB"))
run("convert", scratch / "prophoto.png", "-compress", "none", "-define", "tiff:fill-order=lsb", refused / "backwards.tif")
inks.save(refused / "CMYK.tif", compression="jpeg")
tifffile.imwrite(refused / "channels.tif", np.moveaxis(np.asarray(colour), 2, 0), photometric="rgb", planarconfig="separate",
                 compression="zlib")
tifffile.imwrite(refused / "floating.tif", np.asarray(grey).astype("f2"), compression="zlib")
ADOBE_XY, SRGB_XY, D65 = (64000, 33000, 21000, 71000, 15000, 6000), (64000, 33000, 30000, 60000, 15000, 6000), (31270, 32900)
tags = [(301, "H", 256, [round(0xFFFF * (level / 255) ** 2.2) for level in range(256)]),
        (319, "2I", 6, [part for value in ADOBE_XY for part in (value, 100000)])]
tifffile.imwrite(folder / "primaries.tif", np.asarray(adobe), extratags=tags, compression="zlib")
want("primaries.tif", convert(adobe, ADOBE))


# A camera's mark of Adobe RGB.
def camera(mark, rules):
    exif = Image.Exif()
    exif[34665] = {40961: mark, 40965: {1: rules}}
    return exif.tobytes()


save("camera_adobe.jpg", adobe, convert(adobe, ADOBE), exif=camera(0xFFFF, "R03"), **BEST)
save("camera_srgb.jpg", colour, colour, exif=camera(1, "R98"), **BEST)
save("camera_uncalibrated.jpg", colour, colour, exif=camera(0xFFFF, "R98"), **BEST)
save("camera_then_profile.jpg", colour, colour, exif=camera(0xFFFF, "R03"), icc_profile=SRGB, **BEST)

# BMP's own primaries and gammas.
run("convert", scratch / "prophoto.png", scratch / "plain.bmp")
bmp = bytearray((scratch / "plain.bmp").read_bytes())
primaries = [round(2**30 * part / 1e5) for x, y in zip(ADOBE_XY[::2], ADOBE_XY[1::2]) for part in (x, y, 1e5 - x - y)]
struct.pack_into("<13I", bmp, 70, 0, *primaries, *[round(1.8 * 65536)] * 3)
(folder / "calibrated.bmp").write_bytes(bmp)
want("calibrated.bmp", convert(prophoto, rgb_profile("adobe", 1.8)))
bmp[70:74] = b"KNIL"
(refused / "another.bmp").write_bytes(bmp)


# PNG's chunks, and their precedence.
def png(path, image, **chunks):
    file = io.BytesIO()
    image.save(file, "PNG")
    added = b""
    for kind, content in chunks.items():
        added += struct.pack(">I", len(content)) + kind.encode() + content + struct.pack(">I", zlib.crc32(kind.encode() + content))
    path.write_bytes(file.getvalue()[:33] + added + file.getvalue()[33:])


def numbers(*values):
    return struct.pack(f">{len(values)}I", *values)


ONE, USUAL, ICCP = numbers(100000), numbers(45455), b"wide\0\0" + zlib.compress(PROPHOTO)
for name, (image, shown, chunks) in {
    "gamma_one": (linear, convert(linear, LINEAR), dict(gAMA=ONE)),
    "gamma_one_grey": (grey, convert(grey.convert("RGB"), LINEAR), dict(gAMA=ONE)),
    "gamma_one_palette": (linear.quantize(), convert(linear.quantize(), LINEAR), dict(gAMA=ONE)),
    "gamma_mac": (colour, convert(colour, rgb_profile("srgb", 1.8)), dict(gAMA=numbers(55556))),
    "exact_gamma_usual": (grey, grey, dict(gAMA=USUAL)),
    "exact_gamma_and_primaries_usual": (colour, colour, dict(gAMA=USUAL, cHRM=numbers(*D65, *SRGB_XY))),
    "primaries_adobe": (adobe, convert(adobe, ADOBE), dict(gAMA=USUAL, cHRM=numbers(*D65, *ADOBE_XY))),
    "primaries_prophoto": (prophoto, convert(prophoto, PROPHOTO),
                           dict(gAMA=numbers(55556), cHRM=numbers(34570, 35850, 73470, 26530, 15960, 84040, 3660, 10))),
    "exact_srgb_over_gamma": (colour, colour, dict(sRGB=b"\0", gAMA=ONE)),
    "profile_over_srgb": (prophoto, convert(prophoto, PROPHOTO), dict(iCCP=ICCP, sRGB=b"\0", gAMA=ONE)),
    "numbers_over_profile": (p3, convert(p3, P3), dict(cICP=bytes([12, 13, 0, 1]), iCCP=ICCP)),
    "numbers_limited": (colour.point(lambda level: round(16 + level * 219 / 255)), colour, dict(cICP=bytes([1, 13, 0, 0]))),
}.items():
    png(folder / f"{name}.png", image, **chunks)
    want(f"{name}.png", shown)
png(refused / "HDR.png", colour, cICP=bytes([9, 16, 0, 1]))
png(refused / "impossible.png", colour, gAMA=USUAL, cHRM=numbers(*D65 * 4))


# HEIC and AVIF.
def libheif(path):
    picture = pillow_heif.open_heif(path, convert_hdr_to_8bit=False)
    return Image.fromarray(np.round(np.asarray(picture) / (257 if "16" in picture.mode else 1)).astype("u1"))


def heic(path, image, depth=8, **options):
    pillow_heif.options.SAVE_HDR_TO_12_BIT = depth == 12
    mode, data = image.mode, image.tobytes()
    if depth > 8:
        mode, data = mode + ";16", (np.asarray(image).astype("<u2") * 257).tobytes()
    pillow_heif.encode(mode, image.size, data, path, **{"quality": 95, "chroma": 444, **options})


def avif(path, image, *options):
    image.save(scratch / "in.png")
    run("avifenc", "--min", 0, "--max", 4, *options, scratch / "in.png", path)


def libavif(path):
    run("avifdec", "--depth", 8, path, scratch / "out.png")
    return Image.open(scratch / "out.png").copy()


def box(kind, content):
    return struct.pack(">I", 8 + len(content)) + kind + content


def children(data):
    found = []
    while data:
        size = int.from_bytes(data[:4], "big")
        found.append((data[4:8], data[8:size]))
        data = data[size:]
    return found


def add_properties(path, added):
    """The one picture's new description goes at the end of the file, so that its pixels stay where they are."""
    data = path.read_bytes()
    meta = dict(children(dict(children(data))[b"meta"][4:]))
    iprp = dict(children(meta[b"iprp"]))
    count, ipma = len(children(iprp[b"ipco"])), bytearray(iprp[b"ipma"])
    ipma[10] += len(added)
    ipma += bytes(0x81 + count + i for i in range(len(added)))
    meta[b"iprp"] = box(b"ipco", iprp[b"ipco"] + b"".join(added)) + box(b"ipma", bytes(ipma))
    path.write_bytes(data.replace(b"meta", b"free", 1) + box(b"meta", bytes(4) + b"".join(box(*entry) for entry in meta.items())))


def tiled_heic(path, image, added=(), **options):
    """Lays a picture out as phones do: a grid, item 1, of hidden tiles that overhang it."""
    columns, rows = -(-image.width // 64), -(-image.height // 64)
    padded = Image.fromarray(np.pad(np.asarray(image), ((0, 64), (0, 64), (0, 0)), "edge"))
    contents = [struct.pack(">4B2H", 0, 0, rows - 1, columns - 1, *image.size)]
    for y, x in itertools.product(range(0, 64 * rows, 64), range(0, 64 * columns, 64)):
        heic(path, padded.crop((x, y, x + 64, y + 64)), **options)
        top = dict(children(path.read_bytes()))
        contents.append(top[b"mdat"])
    own = dict(children(dict(children(dict(children(top[b"meta"][4:]))[b"iprp"]))[b"ipco"]))
    properties = [box(kind, own[kind]) for kind in (b"hvcC", b"ispe", b"colr")] + [box(b"ispe", numbers(0, *image.size)), *added]
    kinds, places, links, start = b"", b"", b"", len(top[b"ftyp"]) + 16
    for number, content in enumerate(contents, 1):
        kinds += box(b"infe", struct.pack(">B2xB2H", 2, number > 1, number, 0) + (b"hvc1\0" if number > 1 else b"grid\0"))
        places += struct.pack(">3H2I", number, 0, 1, start, len(content))
        used = bytes([0x81, 2, 3] if number > 1 else range(3, len(properties) + 1))
        links += struct.pack(">HB", number, len(used)) + used
        start += len(content)
    count = len(contents)
    meta = (box(b"hdlr", bytes(8) + b"pict" + bytes(13)) + box(b"pitm", struct.pack(">IH", 0, 1))
            + box(b"iinf", struct.pack(">IH", 0, count) + kinds) + box(b"iloc", struct.pack(">I2H", 0, 0x4400, count) + places)
            + box(b"iref", bytes(4) + box(b"dimg", struct.pack(f">{count + 1}H", 1, count - 1, *range(2, count + 1))))
            + box(b"iprp", box(b"ipco", b"".join(properties)) + box(b"ipma", numbers(0, count) + links)))
    path.write_bytes(box(b"ftyp", top[b"ftyp"]) + box(b"mdat", b"".join(contents)) + box(b"meta", bytes(4) + meta))


def forget_colours(path):
    """Leaves the colours named only inside the stream."""
    path.write_bytes(path.read_bytes().replace(b"colrnclx", b"freenclx"))


see_through = colour.copy()
see_through.putalpha(grey.transpose(Image.Transpose.ROTATE_180))
video = {"matrix_coefficients": 1, "full_range_flag": 0}
for name, (image, options) in {
    "small": (colour, {}),
    "odd": (pattern(131, 67), dict(chroma=420)),
    "ten_bits": (pattern(144, 96), dict(depth=10, chroma=420)),
    "ten_bits_video": (colour, dict(depth=10, matrix_coefficients=9, full_range_flag=0)),
    "twelve_bits": (pattern(144, 96), dict(depth=12, chroma=422)),
    "ten_bits_grey": (grey, dict(depth=10)),
    "video": (pattern(144, 96), dict(chroma=420, **video)),
    "grey": (grey, {}),
    "planes_of_rgb": (colour, dict(matrix_coefficients=0)),
    "alpha": (see_through, {}),
    "video_in_stream": (colour, video),
}.items():
    path = folder / f"{name}.heic"
    heic(path, image, **options)
    want(path.name, libheif(path))
forget_colours(folder / "video_in_stream.heic")
heic(folder / "prophoto.heic", prophoto, depth=10, icc_profile=PROPHOTO)
want("prophoto.heic", convert(libheif(folder / "prophoto.heic"), PROPHOTO))
heic(refused / "HDR.heic", colour, depth=10, color_primaries=9, transfer_characteristics=18, matrix_coefficients=9)

wide = convert(colour, SRGB, rgb_profile("bt2020"))
for name, (image, space, options) in {
    "ten_bits": (colour, SRGB, ["-d", 10, "-y", 420, "-r", "limited"]),
    "twelve_bits": (colour, SRGB, ["-d", 12]),
    "grid": (pattern(128, 128), SRGB, ["--grid", "2x2", "-d", 10]),
    "prophoto": (prophoto, PROPHOTO, ["--icc", scratch / "prophoto.icc"]),
    "bt2020": (wide, rgb_profile("bt2020"), ["-d", 10, "--cicp", "9/13/9"]),
    "linear": (linear, LINEAR, ["-d", 12, "--cicp", "1/8/1"]),
    "p3_in_stream": (p3, P3, ["--cicp", "12/13/6"]),
}.items():
    path = folder / f"{name}.avif"
    avif(path, image, *options)
    want(path.name, convert(libavif(path), space))
forget_colours(folder / "p3_in_stream.avif")
avif(folder / "alpha.avif", see_through, "-d", 10)
want("alpha.avif", libavif(folder / "alpha.avif"))
avif(refused / "HDR.avif", colour, "-d", 10, "--cicp", "9/16/9")
avif(refused / "rare.avif", colour, "--cicp", "1/9/1")
avif(refused / "damaged.avif", colour)
data = (refused / "damaged.avif").read_bytes()
(refused / "damaged.avif").write_bytes(data[:-60] + bytes(60))

# A crop off the centre, with turns and mirrorings in the usual order and in others.
CROP = box(b"clap", struct.pack(">8i", 30, 1, 20, 1, -10, 2, 7, 1))
TURN, BACK, FLIP, MIRROR = box(b"irot", b"\1"), box(b"irot", b"\3"), box(b"imir", b"\0"), box(b"imir", b"\1")
for name, added in {"crop": [CROP], "crop_turn_flip": [CROP, TURN, FLIP], "crop_back_mirror": [CROP, BACK, MIRROR],
                    "mirror_turn_crop": [MIRROR, TURN, CROP]}.items():
    heic(folder / f"{name}.heic", pattern(80, 64))
    avif(folder / f"{name}.avif", pattern(80, 64))
    for path in (folder / f"{name}.heic", folder / f"{name}.avif"):
        add_properties(path, added)
        want(path.name, libheif(path))
tiled_heic(folder / "ten_bits_tiled.heic", pattern(150, 100), depth=10, chroma=420, **video)
tiled_heic(folder / "tiled_and_turned.heic", convert(pattern(150, 100), SRGB, P3), [BACK], chroma=420, icc_profile=P3)
want("ten_bits_tiled.heic", libheif(folder / "ten_bits_tiled.heic"))
want("tiled_and_turned.heic", convert(libheif(folder / "tiled_and_turned.heic"), P3))
avif(refused / "crop.avif", colour)
add_properties(refused / "crop.avif", [CROP])
