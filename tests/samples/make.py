"""Writes the files in this folder with other programs' libraries, from formulas that the tests repeat."""
import struct
import zlib

import h5py
import numpy as np
import scipy.io
import scipy.sparse
import tifffile
from PIL import Image

cube = np.arange(24).reshape(2, 3, 4) / 4 - 2
sparse = scipy.sparse.csc_array([[0, 1.5, 0], [-2, 0, 3]])
np.save("half.npy", np.asfortranarray(cube.astype(">f2")))
np.savez_compressed("several.npz", cube=cube, flags=cube[0] > 0, words=["a"])
scipy.sparse.save_npz("sparse.npz", sparse.tocsr())
scipy.io.savemat("v4.mat", {"plane": cube[0], "sparse": sparse}, format="4")
variables = {"cube": cube, "words": "a", "box": {"sparse": sparse}, "wave": cube[0] * 1j}
scipy.io.savemat("v5.mat", variables)
scipy.io.savemat("v7.mat", variables, do_compression=True)
with h5py.File("v73.mat", "w", userblock_size=512) as file:
    file.create_dataset("cube", data=cube.T, compression="gzip").attrs["MATLAB_class"] = np.bytes_("double")
    group = file.create_group("sparse")
    group.attrs["MATLAB_sparse"] = np.uint64(2)
    group.update(data=sparse.data, ir=sparse.indices.astype("u8"), jc=sparse.indptr.astype("u8"))
with open("v73.mat", "r+b") as file:
    file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")

y, x, c = np.indices((18, 13, 3))
colour = (37 * y + 11 * x * (c + 1) + 60 * c).astype("u1")
picture = Image.fromarray(colour)
indexed = picture.quantize(256)
assert (np.array(indexed.convert("RGB")) == colour).all()
picture.save("colour.bmp")
picture.save("colour.webp", lossless=True)
picture.save("lzw.tif", compression="tiff_lzw")
for extension in ["png", "bmp", "gif", "tif"]:
    indexed.save(f"indexed.{extension}")
indexed.save("animated.gif", save_all=True, append_images=[indexed.transpose(Image.FLIP_TOP_BOTTOM)])
tifffile.imwrite("packbits.tif", np.moveaxis(colour, 2, 0), photometric="rgb", planarconfig="separate", compression="packbits")
tifffile.imwrite("tiled16.tif", colour.astype("u2") * 257, compression="zlib", predictor=True, byteorder=">", tile=(16, 16), bigtiff=True)
tifffile.imwrite("float.tif", colour.astype("f4") / 4, photometric="rgb", compression="lzw", predictor=True)
tifffile.imwrite("gaps.tif", np.array([[-5, -9999], [7, 300]], "i2"), extratags=[(42113, "s", 0, "-9999")])
pages = [Image.new("L", size, level) for size, level in [((2, 1), 5), ((3, 1), 6), ((2, 1), 7)]]
pages[0].save("pages.tif", save_all=True, append_images=pages[1:])


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


# None of these libraries writes an interlaced PNG, but Pillow checks this one.
levels = colour[..., 0] % 4
passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
rows = [row for left, top, across, down in passes for row in levels[top::down, left::across]]
packed = b"".join(b"\0" + np.packbits(np.unpackbits(row[:, None], axis=1)[:, 6:]).tobytes() for row in rows)
with open("interlaced.png", "wb") as file:
    file.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 13, 18, 2, 0, 0, 0, 1)))
    file.write(chunk(b"IDAT", zlib.compress(packed)) + chunk(b"IEND", b""))
assert (np.array(Image.open("interlaced.png")) == levels * 85).all()

exif = Image.Exif()
exif[274] = 6
blocks = np.kron([[0, 50, 100], [150, 200, 250]], np.ones((8, 8))).astype("u1")
Image.fromarray(blocks).save("turned.jpg", quality=100, exif=exif, icc_profile=b"a profile")
