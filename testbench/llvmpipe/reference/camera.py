"""The matrix of a draw's `camera`, as docs/scenes.md describes it."""
import math
from typing import Any

import numpy as np

from .formats import Array
from .keys import Keys


def _unit(vector: Any) -> Array:
    return np.asarray(vector / np.linalg.norm(vector))


def transform(matrix: Array, points: Array) -> Array:
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3])


def look_along(eye: Array, direction: Array, up: Array) -> Array:
    """The view matrix of a right-handed world: the camera looks along -z."""
    back = -_unit(direction)
    right = _unit(np.cross(up, back))
    view = np.identity(4)
    view[:3, :3] = [right, np.cross(back, right), back]
    view[:3, 3] = -view[:3, :3] @ eye
    return view


def perspective(fov: float, aspect: float, near: float, far: float) -> Array:
    focus = 1 / math.tan(math.radians(fov) / 2)
    return np.array([[focus / aspect, 0, 0, 0], [0, focus, 0, 0],
                     [0, 0, far / (near - far), near * far / (near - far)], [0, 0, -1, 0]])


def camera_arguments(given: dict[str, Any], aspect: float, corners: Array) -> dict[str, Any]:
    """`corners` are those of the box around the scene."""
    centre, margin = corners.mean(axis=0), np.linalg.norm(np.ptp(corners, axis=0)) / 20
    with Keys("camera", given) as keys:
        fov, aspect = keys.take("fov", 60), keys.take("aspect", aspect)
        up = np.array(keys.take("up", [0, 1, 0]))
        if "eye" in keys:
            eye = np.array(keys.take("eye"))
            direction = np.array(keys.take("direction", keys.take("look_at", centre) - eye))
        else:
            direction = np.array(keys.take("direction", [0, 0, -1]))
            x, y, behind = transform(look_along(centre, direction, up), corners).T
            distances = np.maximum(np.abs(x) / aspect, np.abs(y)) / math.tan(math.radians(fov) / 2) + behind
            eye = centre - _unit(direction) * (margin + distances.max())
        view = look_along(eye, direction, up)
        ahead = -transform(view, corners)[:, 2]
        far = keys.take("far", margin + max(ahead.max(), 0))
        near = keys.take("near", max(ahead.min() - margin, far / 1000))
    return {"view_projection": perspective(fov, aspect, near, far) @ view, "camera_position": eye}
