"""NumPy arrays into and out of resources. NumPy and Pillow are the references."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import durango
from conftest import program, write

RANDOM = np.random.default_rng(7)


def holding(**resources):
    """A scenario that only has these resources."""
    entries = "".join(f"  {name}: {{{keys}}}\n" for name, keys in resources.items())
    return write("holding.yaml", f"version: 1\nresources:\n{entries}streams: {{gen0: [delay: 1 ns]}}\n")


@pytest.mark.filterwarnings("ignore:with timing off")
def test_a_kernel_computes_on_arrays():
    table = RANDOM.random(1 << 20, dtype=np.float32)
    indices = RANDOM.integers(len(table), size=16384, dtype=np.uint32)
    results = durango.run("python/gather", timing="off", inputs={"table": table, "indices": indices},
                          outputs={"found": np.float32})
    assert np.array_equal(results.outputs["found"], table[indices])


def test_a_buffer_comes_back_as_it_went_in():
    inputs = {
        "strided": np.arange(64, dtype=np.int16).reshape(8, 8).T[::2], "swapped": np.arange(16, dtype=">f4"),
        "records": np.array([(1.5, 2)] * 8, dtype=[("x", "f4"), ("n", "u4")]), "listed": [0.5] * 8
    }
    scenario = holding(**dict.fromkeys(inputs, "size: 64"), plain="size: 8, init: 0x04030201")
    outputs = durango.run(scenario, inputs=inputs, outputs=[*inputs, "plain"]).outputs
    for name, array in inputs.items():
        assert np.array_equal(outputs[name], array), name
    assert (outputs["plain"].dtype, list(outputs["plain"])) == (np.uint8, [1, 2, 3, 4] * 2)


def test_arrays_are_little_endian_in_memory():
    results = durango.run(holding(data="size: 64, expect: index"),
                          inputs={"data": np.arange(16, dtype=">u4")})
    assert results.metrics["resources.data.wrong_words"] == 0


def test_surfaces_come_out_untiled():
    color = 'init: {color: ["(x + 100 * y + 10000 * layer) * one"]}'
    keys = f"width: 70, height: 9, layers: 2, format: r32f, {color}, tiling: "
    scenario = holding(t2d=keys + "2d", t1d=keys + "1d", tlinear=keys + "linear")
    layer, y, x = np.indices((2, 9, 70))
    for array in durango.run(scenario, outputs=["t2d", "t1d", "tlinear"]).outputs.values():
        assert array.dtype == np.float32 and np.array_equal(array, x + 100 * y + 10000 * layer)


@pytest.mark.parametrize("format", ["rgba8", "bgra8_srgb"])
def test_an_array_is_the_picture_that_a_png_holds(format):
    picture = RANDOM.integers(256, size=(20, 70, 4), dtype=np.uint8)
    Image.fromarray(picture).save("in.png")
    scenario = holding(loaded=f"width: 70, height: 20, format: {format}, mips: all",
                       decoded=f"format: {format}, init: {{file: in.png}}")
    results = durango.run(scenario, inputs={"loaded": picture}, outputs="decoded",
                          options=["--dump=loaded=loaded.bin", "--dump=decoded=decoded.bin"])
    assert np.array_equal(results.outputs["decoded"], picture)
    assert Path("loaded.bin").read_bytes() == Path("decoded.bin").read_bytes()  # with the tiling and the mips


def test_each_format_has_its_type_and_channels():
    expected = {"r8": (np.uint8, [51]), "rg16": (np.uint16, [13107, 65535]), "r8_snorm": (np.int8, [25]),
                "rgba16f": (np.float16, [0.2, 1, 0, 1]), "d16": (np.uint16, [13107]),
                "d24s8": (np.float32, [0.2]), "b5g6r5": (np.float32, [6 / 31, 1, 0]),
                "bc4": (np.float32, [0.2])}
    scenario = holding(**{name: f"width: 8, height: 4, format: {name}" for name in expected})
    inputs = {
        name: np.tile([0.2, 1, 0, 1][:len(texel)], (4, 8, 1)).squeeze()
        for name, (_, texel) in expected.items()
    }
    outputs = durango.run(scenario, inputs=inputs, outputs=expected.keys()).outputs
    for name, (dtype, texel) in expected.items():
        assert (outputs[name].dtype, outputs[name].shape) == (dtype, inputs[name].shape), name
        assert np.allclose(outputs[name], np.array(texel, dtype), rtol=1e-6, atol=0), name


def test_integers_keep_every_bit():
    inputs = {"r32ui": np.full((4, 8), 2 ** 32 - 3, np.uint32), "rg16i": np.full((4, 8, 2), -32767, np.int16),
              "rgb10a2ui": np.tile(np.array([1023, 5, 0, 2], np.uint32), (4, 8, 1))}
    scenario = holding(**{name: f"width: 8, height: 4, format: {name}" for name in inputs})
    for name, array in durango.run(scenario, inputs=inputs, outputs=inputs.keys()).outputs.items():
        assert array.dtype == inputs[name].dtype and np.array_equal(array, inputs[name]), name


def test_a_target_that_is_still_compressed_is_flushed():
    write("clear.yaml", "version: 1\nresources: {target: {width: 64, height: 64}}\n"
                        "streams: {graphics: [clear: {target: target, color: [1, 0, 0.2]}]}")
    assert (durango.run("clear.yaml", outputs=["target"]).outputs["target"] == [255, 0, 51, 255]).all()


@pytest.mark.parametrize("keys, array, cause", [
    ("size: 64", np.zeros(16), r"float64 with the shape \(16,\), which takes 128 B; expected .* 64 B"),
    ("size: 64", np.zeros(8, np.float32), "takes 32 B; expected the buffer's 64 B"),
    ("width: 8, height: 4", np.zeros((8, 4, 4), np.uint8), r"expected uint8.* with the shape \(4, 8, 4\)"),
    ("width: 8, height: 4, format: r32ui", np.zeros((4, 8)), "expected uint32 with"),
    ("width: 8, height: 4, samples: 2", np.zeros((4, 8, 4)), "several samples"),
    ("size: 64, memory: esram, transient: true", np.zeros(8), "no memory at the start")])
def test_an_array_that_does_not_fit_is_refused_at_its_resource(keys, array, cause):
    with pytest.raises(durango.InputError, match=cause) as caught:
        durango.run(holding(data=keys), inputs={"data": array})
    assert (caught.value.file, caught.value.line) == (Path("holding.yaml"), 3)


@pytest.mark.parametrize("request_, cause", [
    ({"inputs": {"date": [0]}}, "did you mean 'data'"), ({"outputs": ["date"]}, "did you mean 'data'"),
    ({"outputs": {"data": np.float64}}, "12 bytes are no array of float64"),
    ({"outputs": {"picture": np.float32}}, "gives uint8, not float32")])
def test_other_mistakes_are_refused(request_, cause):
    with pytest.raises(durango.InputError, match=cause):
        durango.run(holding(data="size: 12", picture="width: 8, height: 8"), **request_)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_the_program_reads_every_version_of_npy(version):
    with open("in.npy", "wb") as file:
        np.lib.format.write_array(file, np.arange(16, dtype=np.uint32).reshape(2, 8), version)
    assert program("run", holding(data="size: 64, expect: index"), "--load-npy",
                   "data=in.npy").returncode == 0


def test_the_program_refuses_other_files():
    def complaint():
        outcome = program("run", holding(data="size: 64"), "--load-npy", "data=in.npy")
        assert outcome.returncode == 2 and outcome.stderr.startswith("error: in.npy: ")
        return outcome.stderr

    for array, cause in ((np.zeros((2, 4), order="F"), "Fortran"), (np.zeros(8, ">f8"), "little-endian"),
                         (np.zeros(8, "f4,u4"), "view as uint8"), (np.array(["text"]), "not supported")):
        np.save("in.npy", array)
        assert cause in complaint()
    np.save("in.npy", np.zeros(8))
    whole = Path("in.npy").read_bytes()
    for length, cause in ((0, "does not start"), (6, "cut short"), (9, "cut short"), (60, "cut short"),
                          (len(whole) - 1, "63 bytes of data")):
        Path("in.npy").write_bytes(whole[:length])
        assert cause in complaint()
    Path("in.npy").write_bytes(whole)
    assert "is the input" in program("sweep", "holding.yaml", "--vary=seed=1", "--out=out",
                                     "--load-npy=data=in.npy", "--json=in.npy").stderr
