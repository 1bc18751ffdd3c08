//! Levels whose faces point the wrong way, or both ways, or are missing where nobody would see them.

use wayfold::Map;
use wayfold_bake::{BakeOptions, bake};

use crate::shapes::{Shapes, placing};
use crate::{navmesh, path, status};

fn block(bottom: f64) -> Shapes {
    Shapes::default().block([4.0, bottom, 4.0], [8.0, 3.0, 8.0])
}

fn without_bottom(mut shapes: Shapes) -> Shapes {
    shapes.triangles.retain(|triangle| triangle.iter().any(|corner| corner[1] > 1.5));
    shapes
}

fn both_ways(shapes: Shapes) -> Shapes {
    shapes.clone().and(shapes.turned_over())
}

/// With the back of each quad cut along its other diagonal.
fn both_ways_crossed(shapes: Shapes) -> Shapes {
    let quads = shapes.triangles.chunks(2).map(|it| [it[1][2], it[0][2], it[0][1], it[0][0]]);
    quads.fold(shapes.clone(), Shapes::quad)
}

fn with_turned(mut shapes: Shapes, triangles: std::ops::Range<usize>) -> Shapes {
    shapes.triangles[triangles].iter_mut().for_each(|triangle| triangle.swap(1, 2));
    shapes
}

fn has_floor_inside(map: &Map) -> bool {
    status(map, [6.0, 0.0, 6.0], [6.0, 0.0, 6.0]) == "complete"
}

#[test]
fn a_block_is_solid_without_a_bottom_and_whichever_way_its_faces_point() {
    let blocks = [
        without_bottom(block(-0.5)),
        without_bottom(block(0.0)),
        without_bottom(block(0.05)),
        without_bottom(block(-1.0).map(|[x, y, z]| [x, y + 0.2 * (x - 6.0), z])),
        both_ways(block(0.0)),
        both_ways_crossed(block(-0.5)),
        both_ways(without_bottom(block(0.0))),
        without_bottom(both_ways_crossed(block(0.0))),
        with_turned(block(0.0), 0..2),
        with_turned(block(-0.5), 6..8),
    ];
    for (number, block) in blocks.into_iter().enumerate() {
        for ground in [Shapes::ground(12.0, 12.0), Shapes::terrain(12, |_, _| 0.0)] {
            let map = navmesh(&ground.and(block.clone()));
            assert!(!has_floor_inside(&map), "block {number}");
            assert_eq!(
                status(&map, [5.0, 3.0, 5.0], [7.0, 3.0, 7.0]),
                "complete",
                "block {number}"
            );
        }
    }
}

/// The four walls of the block.
fn walls() -> Shapes {
    let mut walls = block(0.0);
    walls.triangles.retain(|[a, b, c]| a[1] != b[1] || b[1] != c[1]);
    walls
}

#[test]
fn a_building_made_of_several_surfaces_is_solid() {
    let upper_storey = without_bottom(block(0.0)).map(|[x, y, z]| [x, y + 3.0, z]);
    let pitched =
        walls().sheet([3.5; 2], [6.0, 8.5], [2.8, 4.0]).sheet([6.0, 3.5], [8.5; 2], [4.0, 2.8]);
    let flush = Shapes::default().block([4.0, 0.0, 0.0], [12.0, 3.0, 12.0]);
    let ground = Shapes::ground(12.0, 12.0);
    let levels = [
        ground.clone().and(without_bottom(block(0.0))).and(upper_storey),
        ground.clone().and(walls()).block([3.8, 3.0, 3.8], [8.2, 3.2, 8.2]),
        ground.clone().and(pitched),
        ground.clone().and(without_bottom(flush)),
        ground.and(block(0.0)).turned_over(),
    ];
    for (number, level) in levels.into_iter().enumerate() {
        for place in [0.0, 0.5].map(|angle| placing(angle, [0.0; 3])) {
            let (map, inside) = (navmesh(&level.clone().map(place)), place([4.4, 0.0, 6.0]));
            let cost = path(&map, place([1.0, 0.0, 6.0]), inside).cost;
            assert!((cost - 2.7).abs() < 0.02, "level {number}: {cost}");
        }
    }
}

#[test]
fn a_yard_and_a_furnished_house_keep_their_floor() {
    let roofed = walls().block([3.8, 3.0, 3.8], [8.2, 3.2, 8.2]);
    let furnished = roofed.clone().block([4.2, 0.0, 4.2], [4.8, 0.7, 4.8]);
    let mut open_fronted = roofed;
    open_fronted.triangles.drain(..2);
    for (number, shapes) in [walls(), furnished, open_fronted].into_iter().enumerate() {
        assert!(has_floor_inside(&navmesh(&Shapes::ground(12.0, 12.0).and(shapes))), "{number}");
    }
}

#[test]
fn a_whole_storey_wound_downward_is_floor_if_it_is_furnished_or_has_no_walls_under_it() {
    let deck = Shapes::default().sheet([0.0; 2], [12.0; 2], [3.0; 2]).turned_over();
    let bare = navmesh(&Shapes::ground(12.0, 12.0).and(deck));
    assert_eq!(path(&bare, [1.0, 3.0, 6.0], [11.0, 3.0, 6.0]).points[0][1], 3.0);

    let room = Shapes::default().room([0.0; 3], [12.0, 3.0, 12.0]);
    let furnished = navmesh(&room.block([4.0, 3.0, 4.0], [8.0, 4.0, 8.0]));
    assert!(path(&furnished, [1.0, 3.0, 6.0], [11.0, 3.0, 6.0]).cost > 11.0);
}

#[test]
fn what_can_be_walked_into_or_is_lived_in_keeps_its_floor() {
    let mut tunnel = without_bottom(block(0.0));
    tunnel.triangles.drain(..4);
    let canopy = without_bottom(block(0.0)).map(|[x, y, z]| [x, y + 2.0, z]);
    let furnished = both_ways(block(0.0)).block([4.2, 0.0, 4.2], [4.8, 0.7, 4.8]);
    let room = without_bottom(block(0.0)).turned_over();
    for (number, shapes) in [tunnel, canopy, furnished, room].into_iter().enumerate() {
        assert!(has_floor_inside(&navmesh(&Shapes::ground(12.0, 12.0).and(shapes))), "{number}");
    }
    assert!(has_floor_inside(&navmesh(&both_ways(block(0.0)))), "a room that is all of the level");
}

#[test]
fn a_floor_wound_downward_is_floor() {
    let patched = with_turned(Shapes::terrain(12, |x, _| 0.1 * x), 100..190);
    assert!((path(&navmesh(&patched), [1.0, 0.1, 6.0], [11.0, 1.1, 6.0]).cost - 10.0).abs() < 1e-9);

    let map = navmesh(&Shapes::ground(12.0, 12.0).turned_over().and(block(0.0)));
    assert!(path(&map, [1.0, 0.0, 6.0], [11.0, 0.0, 6.0]).cost > 11.0 && !has_floor_inside(&map));
}

#[test]
fn an_upper_floor_wound_downward_is_floor() {
    let ramp = Shapes::default().sheet([1.0, 0.0], [7.0, 2.0], [0.0, 3.0]);
    let deck = Shapes::default().sheet([7.0, 0.0], [40.0, 12.0], [3.0; 2]).turned_over();
    for ramp in [ramp.clone(), ramp.turned_over()] {
        let map = navmesh(&Shapes::ground(40.0, 12.0).and(ramp).and(deck.clone()));
        assert_eq!(status(&map, [1.0, 0.0, 6.0], [30.0, 3.0, 9.0]), "complete");
    }
    let for_a_lift = Shapes::default().sheet([4.0; 2], [8.0; 2], [3.0; 2]).turned_over();
    let map = navmesh(&Shapes::ground(12.0, 12.0).and(for_a_lift));
    assert_eq!(status(&map, [5.0, 3.0, 5.0], [7.0, 3.0, 7.0]), "complete");
}

#[test]
fn the_top_of_a_ceiling_is_not_floor() {
    let room = Shapes::default()
        .room([0.0; 3], [40.0, 3.0, 20.0])
        .block([9.0, 0.0, 9.0], [12.0, 3.0, 12.0]);
    for angle in [0.0, 0.4] {
        let level = room.clone().map(placing(angle, [0.0; 3])).level();
        let baked = bake(&level, &BakeOptions::default()).unwrap();
        assert_eq!(baked.map.bounds().max[1], 0.0);
        assert!(baked.notes[0].to_string().contains("ceiling"), "{:?}", baked.notes);
    }
    let cube = navmesh(&Shapes::default().room([-2.0; 3], [2.0; 3]));
    assert_eq!(cube.bounds().max[1], -2.0);
}
