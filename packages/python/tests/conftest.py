import numpy as np
import pytest
import trimesh

import wayfold


@pytest.fixture
def room():
    """9 by 9 cells, with a wall along column 4 that leaves the last row open."""
    blocked = np.zeros((9, 9), bool)
    blocked[:8, 4] = True
    return wayfold.from_grid(blocked)


@pytest.fixture
def banks():
    """Two slabs of 9 by 9 m, with 4 m between them."""
    slabs = [trimesh.creation.box(bounds=[[x, -1, 0], [x + 9, 0, 9]]) for x in (0, 13)]
    mesh = trimesh.util.concatenate(slabs)
    return wayfold.bake(mesh.vertices, mesh.faces, radius=0.4)


@pytest.fixture
def plant():
    """An aisle from Dock to Store, with a siding half way."""
    return wayfold.from_edges(
        [[0, 1], [1, 2], [1, 3]],
        positions=[[0, 0], [9, 0], [18, 0], [9, 3]],
        ids=["Dock", "Mid", "Store", "Siding"],
        bidirectional=True,
    )


@pytest.fixture
def maze():
    return np.random.default_rng(1).random((60, 80)) < 0.25
