"""Runs Durango, a SystemC/TLM-2.0 model of the Xbox One SoC, and reads its results.

    >>> results = durango.run("compiled/blur", set={"gpu.clock": "914 MHz"})
    >>> results.metrics["time_ns"], results.verdict, results.table("steps")
    >>> durango.sweep("compiled/blur", vary={"gpu.compute_units": range(4, 17, 4)})

Each call starts the `durango` program, so any number of them can be made, also from several threads.
"""

from ._errors import Error, InputError, SimulationError
from ._results import Results, Step, Verdict, load
from ._run import run
from ._sweep import load_sweep, sweep

__all__ = ["Error", "InputError", "Results", "SimulationError", "Step", "Verdict", "load", "load_sweep",
           "run", "sweep"]

# Tracebacks and pickles then use the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__
