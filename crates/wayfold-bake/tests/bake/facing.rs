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
    let baked = bake(&room.map(placing(0.4, [0.0; 3])).level(), &BakeOptions::default()).unwrap();
    assert_eq!(baked.map.bounds().max[1], 0.0);
    assert!(baked.notes[0].to_string().contains("ceiling"), "{:?}", baked.notes);
}
