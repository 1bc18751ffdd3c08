//! Drops and jumps on levels made for each case.

use wayfold::{IslandChoice, LinkKind, Map, Point, Query, Searcher, Up, World};
use wayfold_bake::{BakeOptions, JUMP_AREA, Target, bake};

use crate::shapes::Shapes;
use crate::{baked, navmesh, path, status};

const TOP: Point = [4.0, 2.0, 5.0];
const FOOT: Point = [14.0, 0.0, 5.0];

pub fn with_links(shapes: &Shapes, drop: f64, jump: f64) -> Map {
    baked(shapes, |options| (options.drop, options.jump) = (drop, jump))
}

/// A block 2 m high, whose one ledge over the ground is at x = 8.
pub fn terrace() -> Shapes {
    Shapes::ground(15.0, 10.0).block([0.0; 3], [8.0, 2.0, 10.0])
}

/// Two floors with nothing under the gap, which starts at x = 8.
pub fn banks(gap: f64, far_height: f64) -> Shapes {
    Shapes::ground(8.0, 10.0).sheet([8.0 + gap, 0.0], [15.0, 10.0], [far_height; 2])
}

fn kinds(map: &Map, from: Point, to: Point) -> Vec<Option<LinkKind>> {
    path(map, from, to).links.iter().map(|leg| leg.kind).collect()
}

#[test]
fn a_ledge_gets_one_wide_link_down_which_is_saved() {
    assert_eq!(navmesh(&terrace()).links().len(), 0);
    let made = with_links(&terrace(), 3.0, 0.0);
    let map = Map::from_bytes(&made.to_bytes()).unwrap();
    assert!(map.links().eq(made.links()) && map.bake_settings().unwrap().drop == 3.0);
    let [(_, link)] = map.links().collect::<Vec<_>>()[..] else { panic!("not one link") };
    assert!(link.width > 9.2 && !link.bidirectional, "{link:?}");
    assert_eq!(kinds(&map, TOP, FOOT), [Some(LinkKind::Drop)]);
    assert_eq!(status(&map, FOOT, TOP), "disconnected");

    let mut query = Query::new(TOP, FOOT);
    query.excluded_areas.push(JUMP_AREA);
    assert!(Searcher::new().find_path(&World::new(map), &query).unwrap().path().is_none());
}

#[test]
fn limits_are_measured_between_the_scenes_own_edges() {
    for radius in [0.0, 0.3, 0.7] {
        let links = |shapes: &Shapes, limits| {
            let set = |it: &mut BakeOptions| (it.radius, (it.drop, it.jump)) = (radius, limits);
            baked(shapes, set).links().len()
        };
        assert_eq!([2.0, 1.98].map(|drop| links(&terrace(), (drop, 0.0))), [1, 0], "{radius}");
        let gap = banks(1.53, 0.0);
        assert_eq!([1.53, 1.51].map(|jump| links(&gap, (0.0, jump))), [1, 0], "{radius}");
    }
}

#[test]
fn a_gap_is_jumped_both_ways_within_a_step_and_only_downward_past_that() {
    let (near, far) = ([4.0, 0.0, 5.0], |height| [13.0, height, 5.0]);
    let map = with_links(&banks(1.5, 0.3), 0.0, 2.0);
    assert_eq!(kinds(&map, near, far(0.3)), [Some(LinkKind::Jump)]);
    assert_eq!(kinds(&map, far(0.3), near), [Some(LinkKind::Jump)]);

    let lower = banks(1.5, -1.0);
    let map = with_links(&lower, 2.0, 2.0);
    assert_eq!(kinds(&map, near, far(-1.0)), [Some(LinkKind::Drop)]);
    assert_eq!(status(&map, far(-1.0), near), "disconnected");
    for (drop, jump) in [(2.0, 0.0), (0.0, 2.0)] {
        assert_eq!(with_links(&lower, drop, jump).links().len(), 0);
    }
}

#[test]
fn what_is_in_the_flight_stops_it() {
    let in_the_gap = [
        ("a pane", Shapes::default().screen(8.7, [0.0, 10.0], 3.0)),
        ("a bar", Shapes::default().block([8.7, 1.0, 0.0], [8.72, 1.02, 10.0])),
        ("a lintel", Shapes::default().block([8.7, 1.75, 0.0], [8.8, 4.0, 10.0])),
        ("a railing", Shapes::default().block([7.95, 0.0, 0.0], [8.0, 1.0, 10.0])),
    ];
    for (name, thing) in in_the_gap {
        assert_eq!(with_links(&banks(1.5, 0.0).and(thing), 3.0, 2.0).links().len(), 0, "{name}");
    }
    let mut level = banks(1.5, 0.0).block([8.7, 0.0, 0.0], [8.8, 0.1, 10.0]).level();
    let mut options = BakeOptions::default();
    options.jump = 2.0;
    assert_eq!(bake(&level, &options).unwrap().map.links().len(), 1);
    level.obstacle_only = (0..level.triangles.indices.len()).map(|at| at >= 4).collect();
    assert_eq!(bake(&level, &options).unwrap().map.links().len(), 0);
}

#[test]
fn a_post_parts_a_link_and_a_drop_clears_a_cliff() {
    let map = with_links(&banks(1.5, 0.0).post([8.7, 5.0], 0.1, [-1.0, 3.0]), 0.0, 2.0);
    assert_eq!(map.links().len(), 2);
    let crossing = path(&map, [7.0, 0.0, 5.0], [11.0, 0.0, 5.0]).points[1][2];
    assert!((0.4..0.5).contains(&(crossing - 5.0).abs()), "{crossing}");

    let cliff = terrace().sheet([8.0, 0.0], [9.0, 10.0], [2.0, 0.0]);
    let found = path(&with_links(&cliff, 3.0, 0.0), TOP, FOOT);
    assert!(found.points[found.links[0].point + 1][0] > 9.0, "{found:?}");
}

#[test]
fn links_are_the_same_with_z_up_and_in_any_order_of_triangles() {
    let level = terrace().sheet([16.5, 0.0], [40.0, 10.0], [0.0; 2]);
    let map = with_links(&level, 3.0, 2.0);
    let mut reversed = level.clone();
    reversed.triangles.reverse();
    assert!(map.links().eq(with_links(&reversed, 3.0, 2.0).links()));

    let turn = |[x, y, z]: Point| [x, -z, y];
    let map = baked(&level.map(turn), |it| (it.up, it.drop, it.jump) = (Up::Z, 3.0, 2.0));
    let both = [LinkKind::Drop, LinkKind::Jump].map(Some);
    assert_eq!(kinds(&map, turn(TOP), turn([30.0, 0.0, 5.0])), both);
}

#[test]
fn keeping_an_island_keeps_what_drops_lead_to_but_no_roof() {
    let level = terrace().block([0.0, 2.0, 0.0], [3.0, 4.0, 3.0]);
    let map = with_links(&level, 3.0, 0.0);
    let islands = |at| {
        let kept = map.keep_island(IslandChoice::At(at)).unwrap();
        (kept.navmesh().unwrap().islands().len(), kept.links().len())
    };
    assert_eq!([FOOT, TOP, [1.5, 4.0, 1.5]].map(islands), [(1, 0), (2, 1), (3, 3)]);
}

#[test]
fn a_grid_a_bad_limit_and_floor_in_the_links_area_are_refused() {
    let refusal = |area, change: fn(&mut BakeOptions)| {
        let (mut level, mut options) = (Shapes::ground(5.0, 5.0).level(), BakeOptions::default());
        (level.triangles.areas, options.drop) = (vec![area; 2], 1.0);
        change(&mut options);
        bake(&level, &options).unwrap_err().to_string()
    };
    assert!(refusal(0, |it| it.target = Target::grid(None)).contains("needs a navmesh"));
    assert!(refusal(0, |it| it.jump = f64::NAN).contains("must be from 0 to 50"));
    assert!(refusal(JUMP_AREA, |_| {}).contains("area 255"));
}
