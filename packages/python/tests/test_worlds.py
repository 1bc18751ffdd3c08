import math

import numpy as np
import pytest

import wayfold

WEST, EAST = [0.5, 0, 0.5], [8.5, 0, 0.5]
DOOR = {"center": [4.5, 1, 8.5], "size": [1, 2, 1]}
BRIDGE = np.array([[8, 0, 3], [8, 0, 6], [14, 0, 6], [14, 0, 3]]), np.array([[0, 1, 2], [0, 2, 3]])


def test_edits_are_listed_as_they_can_be_put(room):
    bare, route = room.digest, room.find_path(WEST, EAST)
    room.put_obstacle("door", box=DOOR)
    room.put_link("hop", WEST, EAST, cost=1)
    assert room.check_path(route).obstruction.obstacles == ["door"]
    assert [(leg.id, leg.cost) for leg in room.find_path(WEST, EAST).links] == [("hop", 1)]

    twin = wayfold.World(room.map)
    assert twin.digest == bare
    twin.edit([{"put_obstacle": room.obstacles()[0]}, {"put_link": room.links()[0]}])
    assert twin.digest == room.digest
    with pytest.raises(wayfold.InputError, match='no link "none"'):
        twin.edit([{"remove_obstacle": "door"}, {"remove_link": "none"}])
    assert twin.digest == room.digest
    twin.reset()
    room.remove_obstacle("door")
    room.remove_link("hop")
    assert twin.digest == room.digest == bare


def test_a_piece_adds_floor(banks):
    assert not banks.reachable([1, 0, 1], [20, 0, 1]) and banks.map.is_indexed
    banks.put_piece("bridge", *BRIDGE, obstacle_only=np.zeros(2, bool), area=3)
    assert banks.reachable([1, 0, 1], [20, 0, 1])
    assert not banks.reachable([1, 0, 1], [20, 0, 1], excluded_areas=[3])
    assert [(it.id, it.triangles) for it in banks.pieces()] == [("bridge", 2), ("scene", 24)]
    banks.build_index()
    assert banks.map.is_indexed
    banks.remove_piece("bridge")
    assert not banks.reachable([1, 0, 1], [20, 0, 1])


def test_questions_give_plain_values(room):
    assert room.ground_height([1, 0.5, 1]) == 0
    assert room.nearest_point([-5, 0, 0.5])[2] == 0.5
    ray = room.raycast(WEST, EAST)
    assert ray.hit and ray.normal.tolist() == [-1, 0, 0] and ray.point[0] == pytest.approx(4)
    assert room.slide(WEST, [8.5, 0, 3])[0] == pytest.approx(4, abs=1e-3)
    assert room.nearest_wall([3, 0, 3]).distance == pytest.approx(1)
    assert room.nearest_wall([2, 0, 3], reach=0.5) is None
    assert math.dist(room.random_point(7, {"center": WEST, "radius": 2}), WEST) <= 2
    assert room.judge_path(room.find_path(WEST, EAST)).valid
    assert not room.judge_path([WEST, EAST]).valid
    room.put_obstacle("door", box=DOOR)
    assert room.cost_matrix([WEST, EAST]).costs.tolist() == [[0, math.inf], [math.inf, 0]]
    with pytest.raises(wayfold.UnreachableError) as raised:
        room.ground_height([99, 0, 99])
    assert raised.value.code == "start_off_map" and raised.value.reason.distance > 100


def test_questions_of_arrays_give_what_single_ones_do(room):
    points = np.vstack([room.random_points(50, seed=3), [99, 0, 99]])
    rays, slides = room.raycasts(points, EAST), room.slides(points, EAST)
    heights, nearest = room.ground_heights(points), room.nearest_points(points + 1)
    for row, point in enumerate(points[:-1]):
        ray = room.raycast(point, EAST)
        assert (rays.hits[row], rays.shares[row]) == (ray.hit, ray.share)
        assert rays.points[row].tolist() == ray.point.tolist()
        assert slides[row].tolist() == room.slide(point, EAST).tolist()
        assert nearest[row].tolist() == room.nearest_point(point + 1).tolist()
    assert 0 < rays.hits.sum() < 50 and not heights[:-1].any()
    assert np.isnan([heights[-1], rays.shares[-1], *slides[-1]]).all() and not rays.hits[-1]
    with pytest.raises(wayfold.InputError, match='unknown key "via"'):
        room.ground_heights(points, via=[WEST])


def test_a_crowd_walks(room):
    room.crowd.reset(seed=3)
    room.crowd.put_agent("guard", WEST, goal=EAST, speed=3)
    room.crowd.put_agent("dog", [1.5, 0, 0.5], task={"chase": "guard", "distance": 1})
    step = room.crowd.step(0.5, routes=True)
    assert step.t == pytest.approx(0.5) and step.agents[0].route[-1].tolist() == EAST
    assert step.velocities.tolist() == [agent.velocity.tolist() for agent in step.agents]
    room.crowd.remove_agent("dog")
    assert room.crowd.step(20).positions.tolist() == [EAST]
    room.crowd.direct_agent("guard", goal=WEST)
    assert [it.event for it in room.crowd.step(20).agents[0].events] == ["arrived"]


def test_a_door_opens_and_an_area_slows(room):
    room.put_obstacle("door", box=DOOR, enabled=False)
    assert room.reachable(WEST, EAST)
    room.enable_obstacle("door")
    assert not room.reachable(WEST, EAST)
    room.disable_obstacle("door")
    room.put_area(0, name="mud", speed=0.5)
    assert (room.area(WEST).name, room.areas()[0].speed) == ("mud", 0.5)
    route = room.find_path(WEST, EAST, directions=True, speed=2)
    assert route.time == pytest.approx(route.length) and route.directions


def test_a_distance_field_has_arrays(room, plant):
    field = room.distance_field([WEST, {"box": DOOR}], [[0.5, 0, 2.5], [6.5, 0, 8.5], [99, 0, 99]])
    assert field.nearest.tolist() == [0, 1, -1] and field.points.shape == (3, 3)
    assert field.distances[[0, 2]].tolist() == [2, math.inf]
    assert room.distance_field(np.array([WEST]), spacing=1).spacing == 1
    on_nodes = plant.distance_field(["Dock"])
    assert dict(zip(on_nodes.points, on_nodes.distances, strict=True))["Siding"] == 12


def test_the_game_moves_players_and_plays_links(room):
    room.put_link("ladder", WEST, EAST, cost=1, manual=True)
    crowd = room.crowd
    crowd.put_agent("climber", WEST, goal=EAST)
    crowd.put_agent("hero", [2, 0, 6], player=True)
    assert crowd.step(5).agents[0].state == "on_link"
    crowd.move_agent("hero", [2, 0, 7])
    assert crowd.step(1, agents=["hero"]).velocities.tolist() == [[0, 0, 1]]
    crowd.finish_link("climber")
    assert crowd.step(5).positions[0].tolist() == EAST
    assert crowd.step(1, changed=True).positions.shape == (0, 3)
    (hero,) = crowd.list_agents(["hero"]).settings
    crowd.put_agent(**hero | {"id": "rival"})
    assert crowd.list_agents().settings[2]["player"]


def test_a_fleet_plans_and_delivers(plant):
    trips = [{"id": "a", "from": "Dock", "to": "Store"}, {"id": "b", "from": "Store", "to": "Dock"}]
    plan = plant.plan_fleet(trips)
    assert plan.lower_bound == 24 < plan.cost
    assert plan.plans[0].points.shape == (len(plan.plans[0].times), 3)
    plant.put_obstacle("works", edge=("Mid", "Siding"))
    with pytest.raises(wayfold.UnreachableError) as raised:
        plant.plan_fleet(trips)
    assert raised.value.reason.agents == ["a", "b"]

    fleet = plant.crowd
    fleet.put_agent("a", "Dock")
    fleet.put_order("load", "Dock", "Store", dwell=1)
    fleet.hold_agent("a")
    assert fleet.step(30).positions.tolist() == [[0, 0, 0]]
    fleet.hold_agent("a", 0)
    fleet.step(30)
    assert fleet.fleet_report().orders[0].state == "delivered"
    fleet.remove_order("load")
    assert fleet.fleet_report().orders == []


def test_a_real_vehicle_reports_its_way(plant):
    plant.crowd.reset(release=20)
    plant.crowd.put_agent("a", "Dock", goal="Store")
    base = plant.crowd.step(0).agents[0].base
    plant.crowd.report_agent("a", sequence=base[1].sequence)
    assert plant.crowd.step(0).positions.tolist() == [[9, 0, 0]]
