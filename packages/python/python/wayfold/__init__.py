"""Exact shortest routes through 3D scenes, navmeshes, grids and road networks.

>>> import numpy, wayfold
>>> world = wayfold.from_grid(numpy.zeros((9, 9), bool))
>>> world.find_path([0.5, 0, 0.5], [8.5, 0, 0.5]).length
8.0
"""

from wayfold import answers, keys
from wayfold._comparison import Comparison, Trial
from wayfold._crowd import Crowd, Step
from wayfold._field import DistanceField
from wayfold._follower import Follower
from wayfold._graphs import from_edges, from_networkx
from wayfold._load import LoadKeys, bake, from_grid, from_navmesh, open, read
from wayfold._map import Map
from wayfold._native import VERSION
from wayfold._picture import Picture, PictureKeys
from wayfold._questions import Rays
from wayfold._route import Route, Routes
from wayfold._world import World
from wayfold.errors import Error, FileError, InputError, UnreachableError

__version__ = VERSION
__all__ = [
    "Comparison",
    "Crowd",
    "DistanceField",
    "Error",
    "FileError",
    "Follower",
    "InputError",
    "LoadKeys",
    "Map",
    "Picture",
    "PictureKeys",
    "Rays",
    "Route",
    "Routes",
    "Step",
    "Trial",
    "UnreachableError",
    "World",
    "answers",
    "bake",
    "from_edges",
    "from_grid",
    "from_navmesh",
    "from_networkx",
    "keys",
    "open",
    "read",
]
