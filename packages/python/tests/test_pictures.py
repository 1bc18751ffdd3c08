import struct

import pytest

import wayfold

WEST, EAST = [0.5, 0, 0.5], [8.5, 0, 0.5]


def longer_side(png):
    assert png.startswith(b"\x89PNG")
    return max(struct.unpack(">II", png[16:24]))


def test_a_notebook_shows_each_as_a_picture(room):
    shown = [room, room.map, room.find_path(WEST, EAST), room.compare(WEST, EAST), room.crowd]
    shown.append(room.distance_field([WEST]))
    assert [longer_side(it._repr_png_()) for it in shown] == [900] * 6
    assert longer_side(room.picture(size=300)._repr_png_()) == 300


def test_what_cannot_be_drawn_is_shown_as_text():
    assert wayfold.from_edges([[0, 600]])._repr_png_() is None


def test_a_picture_is_saved_by_its_extension(room, tmp_path):
    picture = room.find_path(WEST, EAST).picture(title="<b>&")
    picture.save(tmp_path / "route.PNG")
    picture.save(tmp_path / "route.svg")
    assert longer_side((tmp_path / "route.PNG").read_bytes()) == 1600
    assert (tmp_path / "route.svg").read_text("utf-8") == picture.svg()
    assert "&lt;b&gt;&amp;" in picture.svg()
    with pytest.raises(wayfold.InputError, match="must end in .png or .svg"):
        picture.save(tmp_path / "route.jpg")
    with pytest.raises(wayfold.InputError, match="size is 5"):
        room.picture(size=5)


def test_a_fleet_has_pictures_of_what_was_recorded(plant):
    fleet = plant.crowd
    fleet.put_agent("truck", "Dock", goal="Store")
    with pytest.raises(wayfold.InputError, match="record"):
        fleet.timeline().svg()
    before = fleet.picture().svg()
    fleet.record()
    for _ in range(20):
        fleet.step(1)
    assert fleet.picture().svg() != before
    assert "truck" in fleet.timeline().svg() and "1 vehicle" in fleet.traffic().svg()
