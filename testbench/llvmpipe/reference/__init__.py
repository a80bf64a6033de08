"""Plays a scenario's draws on Mesa's llvmpipe. It shares no code with Durango; read `player.py` first."""
import os

# PyOpenGL and Mesa read these when they load. GALLIVM_PERF chooses filtering in floats, not in 8 bits.
os.environ.update(PYOPENGL_PLATFORM="egl", EGL_PLATFORM="surfaceless", LIBGL_ALWAYS_SOFTWARE="1",
                  GALLIUM_DRIVER="llvmpipe", LP_NUM_THREADS="0", GALLIVM_PERF="no_aos_sampling")
