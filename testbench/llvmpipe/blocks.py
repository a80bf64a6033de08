"""Checks that shaders read random BC blocks of every mode exactly as Pillow and Mesa decode them."""
import argparse
import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from numpy.random import Generator
from PIL import Image

from reference.formats import FORMATS, Array, Format
from reference.picture import Picture, write_dds

# `reference` must choose OpenGL's platform first.
from OpenGL import EGL, GL
from OpenGL.raw.GL.VERSION.GL_1_3 import glCompressedTexImage2D

WIDTH = 128
# With the four reserved ones.
BC6H_MODES = [0, 1, *(number for number in range(32) if number & 2)]


def random_blocks(random: Generator, format: Format, count: int) -> bytes:
    blocks = random.integers(0, 256, (count, format.size), "u1")
    # Some have few or many bits set, which gives equal and extreme endpoints.
    for _ in range(3):
        blocks[::8] &= random.integers(0, 256, blocks[::8].shape, "u1")
        blocks[1::8] |= random.integers(0, 256, blocks[1::8].shape, "u1")
    if format.name.startswith("bc7"):
        blocks[:, 0] = (blocks[:, 0] | 1) << random.integers(0, 8, count, "u1")
    elif format.name.startswith("bc6h"):
        modes = random.choice(BC6H_MODES, count).astype("u1")
        blocks[:, 0] = blocks[:, 0] & np.where(modes < 2, 0xFC, 0xE0) | modes
    return blocks.tobytes()


def codes_of(texels: Array, format: Format) -> Array:
    """The bytes or the halves that stand for floats. Only a float that is close to one gets its code."""
    if format.name.startswith("bc6h"):
        return texels
    if format.name.endswith("srgb"):
        light = texels[..., :3].astype(float)
        encoded = np.where(light <= 0.0031308, light * 12.92, 1.055 * light**(1 / 2.4) - 0.055)
        texels = np.concatenate([encoded, texels[..., 3:]], axis=-1)
    return np.asarray(np.round(texels * (127 if format.name.endswith("snorm") else 255), 2))


def by_pillow(picture: Picture) -> Array:
    """It has no sRGB variants of BC1 to BC3, whose bytes are those of UNORM, and knows some formats only by
    their four letters."""
    name = picture.format.name.removesuffix("_srgb")
    file = write_dds(Picture(picture.width, picture.height, FORMATS[name], mips=picture.mips))
    if letters := {"bc1": b"DXT1", "bc2": b"DXT3", "bc3": b"DXT5", "bc4": b"ATI1"}.get(name):
        file = file[:84] + letters + file[88:128] + file[148:]
    return np.asarray(Image.open(io.BytesIO(file)), int).reshape(picture.height, picture.width, -1)


def open_softpipe() -> None:
    """Its decoders are Mesa's plain ones. llvmpipe only approximates the weights of signed BC4 and BC5."""
    os.environ["GALLIUM_DRIVER"] = "softpipe"
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    EGL.eglMakeCurrent(display, None, None, EGL.eglCreateContext(display, None, None, None))


def by_mesa(picture: Picture) -> Array:
    """For BC6H and the signed formats, which Pillow narrows."""
    GL.glBindTexture(GL.GL_TEXTURE_2D, GL.glGenTextures(1))
    glCompressedTexImage2D(GL.GL_TEXTURE_2D, 0, picture.format.internal, picture.width, picture.height, 0,
                           len(picture.mips[0]), picture.mips[0])
    texels = GL.glGetTexImage(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA, GL.GL_FLOAT)
    return codes_of(np.asarray(texels).reshape(picture.height, picture.width, 4), picture.format)


def by_durango(program: Path, pictures: list[Picture], folder: Path) -> list[Array]:
    resources: dict[str, Any] = {}
    steps = []
    command = [str(program), "run", str(folder / "blocks.yaml"), "--timing", "off"]
    for picture in pictures:
        name = picture.format.name
        (folder / f"{name}.dds").write_bytes(write_dds(picture))
        resources |= {name: {"init": {"file": f"{name}.dds"}},
                      f"{name}_rows": {"size": picture.width * picture.height * 16}}
        steps.append({"dispatch": {"kernel": "texels", "groups": [picture.width // 8, picture.height // 8],
                                   "args": {"source": name, "rows": f"{name}_rows", "width": picture.width}}})
        command += ["--dump", f"{name}_rows={folder / name}"]
    kernels = {"texels": {"source": str(Path(__file__).resolve().parent / "shaders" / "texels.hlsl")}}
    scenario = {"version": 1, "resources": resources, "kernels": kernels, "streams": {"compute0": steps}}
    (folder / "blocks.yaml").write_text(yaml.dump(scenario))
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return [np.fromfile(folder / picture.format.name, "f4").reshape(picture.height, picture.width, 4)
            for picture in pictures]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, required=True)
    parser.add_argument("--blocks", type=int, default=65536, help="of each format")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    height = -(-options.blocks * 16 // (WIDTH * 8)) * 8
    count = WIDTH * height // 16
    pictures = [Picture(WIDTH, height, format, mips=[random_blocks(random, format, count)])
                for format in FORMATS.values() if format.kind == "blocks"]
    open_softpipe()
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        for picture, texels in zip(pictures, by_durango(options.program, pictures, Path(folder))):
            expected = (by_mesa if re.search("bc6h|snorm", picture.format.name) else by_pillow)(picture)
            found = codes_of(texels, picture.format)[..., :expected.shape[-1]]
            wrong = int(np.any(found != expected, axis=-1).sum())
            print(f"{picture.format.name:12}{wrong} of {16 * count} texels differ")
            failures += wrong
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
