import math

import networkx as nx
import numpy as np
import pytest
import trimesh

import wayfold


def test_a_saved_world_opens_with_its_obstacles(room, tmp_path):
    room.put_obstacle("post", cylinder={"center": [2, 1, 2], "radius": 0.4, "height": 2})
    room.save(tmp_path / "room.wayfold")
    again = wayfold.open(tmp_path / "room.wayfold", index=True)
    assert again.obstacles() == room.obstacles() and again.map.is_indexed
    assert wayfold.read(room.map.to_bytes()).map.blocked().sum() == 8
    assert again.report().free_cells == 73 and again.map.report().islands[0].cells == 73


def test_faults_of_files_are_pythons_own_or_name_the_line(room, tmp_path):
    with pytest.raises(FileNotFoundError):
        wayfold.open(tmp_path / "none.obj")
    with pytest.raises(OSError, match="nowhere"):
        room.save(tmp_path / "nowhere/room.wayfold")
    with pytest.raises(wayfold.InputError, match="bad.obj:2: face uses vertex 2") as raised:
        wayfold.read(b"v 0 0 0\nf 1 2 9\n", name="bad.obj")
    assert raised.value.code == "invalid_map"
    with pytest.raises(wayfold.InputError, match="`weld` does not apply"):
        wayfold.read(b"[[0]]", weld=1)
    with pytest.raises(TypeError, match="`raduis`: there is no such option"):
        wayfold.read(b"[[0]]", raduis=1)


def test_names_pick_parts_of_a_scene_and_notes_are_logged(caplog):
    scene = trimesh.Scene()
    scene.add_geometry(trimesh.creation.box(bounds=[[0, -1, 0], [9, 0, 9]]), node_name="Floor")
    scene.add_geometry(trimesh.creation.box(bounds=[[4, 0, 0], [5, 3, 9]]), node_name="Door")
    glb = scene.export(file_type="glb")
    world = wayfold.read(glb)
    assert not world.reachable([1, 0, 1], [8, 0, 1])
    assert world.map.notes[0] in caplog.text and "treat_as" in caplog.text
    opened = wayfold.read(glb, ignore="Do*", area_names={"Floor": 3})
    assert opened.find_path([1, 0, 1], [8, 0, 1], area_costs={3: 2}).cost == 14


def test_a_mesh_may_have_z_up_or_be_the_navmesh_itself():
    slab = trimesh.creation.box(bounds=[[0, 0, -1], [9, 9, 0]])
    world = wayfold.bake(slab.vertices, slab.faces, up="z", radius=0.5)
    assert world.find_path([1, 1, 0], [4, 5, 0]).length == 5
    corners = world.map.triangles().reshape(-1, 3)
    assert corners.min(axis=0) == pytest.approx([0.5, 0.5, 0], abs=0.02)
    faces = np.arange(len(corners)).reshape(-1, 3)
    assert wayfold.from_navmesh(corners, faces, up="z").find_path([1, 1, 0], [4, 5, 0]).length == 5
    for bad, message in [
        (faces - 1, "`faces` has -1"),
        (faces + 0.5, "0.5"),
        (faces + 99, "vertex 99"),
    ]:
        with pytest.raises(wayfold.InputError, match=message):
            wayfold.from_navmesh(corners, bad)


def test_a_grid_lies_as_its_array_does(maze):
    world = wayfold.from_grid(np.asfortranarray(maze), cell_size=0.5, origin=(10, 20, 0), up="z")
    assert (world.map.blocked() == maze).all()
    assert world.map.cell_centers((2, 4)).tolist() == [12.25, 21.25, 0]
    cells = np.argwhere(~maze)
    assert (world.map.cells_at(world.map.cell_centers(cells)) == cells).all()
    with pytest.raises(wayfold.InputError, match=r"no cell \(60, 0\)"):
        world.map.cell_centers((60, 0))


def test_the_costs_of_a_grid_give_the_routes_of_networkx(maze):
    costs = np.where(maze, np.inf, np.random.default_rng(2).integers(1, 9, maze.shape))
    graph = nx.grid_2d_graph(*maze.shape)
    graph.remove_nodes_from(map(tuple, np.argwhere(maze)))
    start = min(max(nx.connected_components(graph), key=len))
    best = nx.shortest_path_length(graph, start, weight=lambda a, b, _: (costs[a] + costs[b]) / 2)
    world, goals = wayfold.from_grid(costs=costs), list(best)[::40]
    routes = world.find_paths(*map(world.map.cell_centers, (start, goals)), diagonal=False)
    assert routes.costs == pytest.approx([best[goal] for goal in goals])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"blocked": [[0, 100]]}, r"100 at \(0, 1\)"),
        ({"blocked": [0, 1]}, "2D arrays"),
        ({"blocked": [[0, 1]], "areas": [[1], [2]]}, "of one shape"),
        ({"areas": [[256]]}, "from 0 to 255"),
        ({"costs": [[1, math.nan]]}, "NaN"),
        ({"costs": np.arange(1, 301).reshape(3, -1)}, "300 different values"),
    ],
)
def test_a_grid_that_could_be_misread_is_refused(keys, message):
    with pytest.raises(wayfold.InputError, match=message):
        wayfold.from_grid(**keys)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiDiGraph])
def test_a_graph_gives_the_routes_of_networkx(kind):
    graph, random = kind(), np.random.default_rng(3)
    graph.add_nodes_from(range(40))
    graph.add_weighted_edges_from(random.integers(0, 40, (90, 3)).tolist())
    world, best = wayfold.from_networkx(graph), nx.floyd_warshall_numpy(graph)
    assert (world.cost_matrix(graph).costs == best).all()
    assert (world.find_paths(0, np.arange(40)).costs == best[0]).all()
    goal = np.flatnonzero(np.isfinite(best[0]))[-1]
    route = world.find_path(0, goal, via=[0])
    assert nx.path_weight(graph, list(map(int, route.nodes)), "weight") == best[0, goal]


def test_a_graph_takes_a_layout_and_new_costs():
    graph = nx.path_graph(3)
    world = wayfold.from_networkx(graph, pos={0: (0, 0), 1: (3, 4), 2: (3, 9)})
    assert world.find_path(0, 2).points.tolist() == world.map.node_positions().tolist()
    assert world.map.edges().tolist() == [[0, 1], [1, 2], [1, 0], [2, 1]]
    dearer = world.map.with_edge_costs([0], [50])
    assert dearer.edge_costs().tolist() == [50, 5, 5, 5] and dearer.node_ids() == ["0", "1", "2"]
    assert wayfold.World(dearer).find_path(0, 2).cost == 55
    with pytest.raises(wayfold.InputError, match="the node 2 has no position"):
        wayfold.from_networkx(graph, pos={0: (0, 0), 1: (3, 4)})
    with pytest.raises(wayfold.InputError, match="no edge has the attribute 'lenght'"):
        wayfold.from_networkx(graph, weight="lenght")


def test_a_scenario_gives_its_ends(room, tmp_path):
    (tmp_path / "room.scen").write_text("version 1\n0\troom\t9\t9\t1\t2\t3\t4\t2.8\n")
    starts, goals = room.map.read_scenario(tmp_path / "room.scen")
    assert (starts.tolist(), goals.tolist()) == ([[1.5, 0, 2.5]], [[3.5, 0, 4.5]])
