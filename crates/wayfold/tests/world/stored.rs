//! The obstacles and links that a map stores, through files, edits and the keeping of an island.

use wayfold::{Cells, Edit, IslandChoice, Link, Map, Obstacle, Point, Query, Shape, World};

use crate::networks;
use crate::scene::{cost, cuboid, each_scene, find};
use crate::support::drawn;

#[test]
fn a_saved_world_gives_the_same_routes_and_can_still_be_edited() {
    let mut stored = 0;
    each_scene(12, |scene| {
        let world = scene.linked_world();
        let map = Map::from_bytes(&world.to_map().to_bytes()).unwrap();
        assert!(map.obstacles().eq(world.obstacles()) && map.links().eq(world.links()), "{scene}");
        stored += map.obstacles().len();

        let removals = map.obstacles().map(|(id, _)| Edit::RemoveObstacle(id.into()));
        let (removals, mut bare) = (Vec::from_iter(removals), world.clone());
        let (mut cleared, mut reset) = (World::new(map.clone()), World::new(map.clone()));
        for world in [&mut bare, &mut cleared, &mut reset] {
            world.edit(&removals).unwrap();
        }
        reset.edit(&[Edit::Reset]).unwrap();
        let fresh = World::new(map);
        assert_eq!(reset.digest(), fresh.digest());
        assert_eq!(cleared.digest() == fresh.digest(), removals.is_empty());
        for _ in 0..3 {
            let query = scene.query();
            for (one, other) in [(&fresh, &world), (&reset, &world), (&cleared, &bare)] {
                assert_eq!(find(one, &query), find(other, &query), "{scene}");
            }
        }
    });
    assert!(stored > 50);
}

fn at(x: f64) -> Point {
    [x, 0.0, 0.5]
}

fn named<T>(items: impl IntoIterator<Item = (&'static str, T)>) -> Vec<(String, T)> {
    items.into_iter().map(|(id, item)| (id.to_owned(), item)).collect()
}

#[test]
fn keeping_an_island_keeps_what_links_join_to_it_and_largest_counts_that() {
    let row = "....#...#...#.";
    let grid = Cells::new(row.len(), row.chars().map(|cell| cell == '#').collect());
    let nodes = ["a", "b", "c", "d", "", "e", "f", "g", "", "h", "i", "j", "", "k"];
    let nodes = (0..).zip(nodes).filter(|it| !it.1.is_empty());
    let nodes = Vec::from_iter(nodes.map(|(x, id)| (id, f64::from(x) + 0.5, 0.5)));
    let graph = networks::map(&networks::network(&nodes, "a=b b=c c=d e=f f=g h=i i=j"));
    for map in [drawn(&[row]), Map::from_cells(&grid).unwrap(), graph] {
        let links = [("lift", Link::new(at(9.5), at(7.5))), ("drop", Link::new(at(3.5), at(13.5)))];
        let post = Obstacle::from(cuboid(at(5.5), [0.2; 3]));
        let map = map.with_links(named(links)).unwrap().with_obstacles(named([("post", post)]));
        let kept = |choice| {
            let map = map.as_ref().unwrap().keep_island(choice).unwrap();
            let ids = Vec::from_iter(map.links().map(|(id, _)| id.to_owned()));
            let world = World::new(map);
            assert!(world.obstacle("post").is_some());
            (ids, [[11.5, 6.5], [0.5, 13.5]].map(|[a, b]| cost(&world, &Query::new(at(a), at(b)))))
        };
        assert_eq!(kept(IslandChoice::Largest), (vec!["lift".into()], [5.0, f64::INFINITY]));
        assert_eq!(kept(IslandChoice::At(at(6.5))), kept(IslandChoice::Largest));
        assert_eq!(kept(IslandChoice::At(at(13.5))), (vec!["drop".into()], [f64::INFINITY, 13.0]));
    }
}

#[test]
fn a_link_of_a_dropped_island_does_not_move_to_the_one_that_is_kept() {
    let map = drawn(&["......", "######", "..####"]);
    let link = Link::new([0.5, 0.0, 2.0], [1.5, 0.0, 2.0]);
    let kept = map.with_links(named([("hop", link)])).unwrap().keep_island(IslandChoice::Largest);
    assert_eq!(kept.unwrap().links().len(), 0);
}

#[test]
fn a_graph_keeps_the_one_way_road_back_from_a_lift() {
    let nodes =
        [("a", 0.0, 0.0), ("b", 9.0, 0.0), ("c", 9.0, 9.0), ("d", 0.0, 9.0), ("e", 30.0, 0.0)];
    let map = networks::map(&networks::network(&nodes, "a=b c>d d>a b>e"));
    let shut = |id: &str| Obstacle::from(Shape::Node(id.into()));
    let map = map.with_links(named([("lift", Link::new("b", "c"))])).unwrap();
    let map = map.with_obstacles(named([("kept", shut("a")), ("gone", shut("e"))])).unwrap();
    let kept = map.keep_island(IslandChoice::Largest).unwrap();
    assert_eq!(Vec::from_iter(kept.obstacles().map(|(id, _)| id)), ["kept"]);
    assert_eq!(cost(&World::new(kept), &Query::new("b", "d")), 18.0);
}

#[test]
fn a_grid_with_other_cells_keeps_its_obstacles_links_and_areas() {
    let mut cells = Cells::new(9, vec![false; 27]);
    let mut world = World::new(Map::from_cells(&cells).unwrap());
    let mut mud = wayfold::Area::default();
    (mud.name, mud.cost) = ("mud".into(), 5.0);
    world.put_area(3, mud).unwrap();
    let post = Shape::Cylinder { center: [2.5, 1.0, 2.5], radius: 0.2, height: 2.0 };
    world.put_obstacle("post", post).unwrap();
    world.put_link("back", Link::new([8.5, 0.0, 0.5], [0.5, 0.0, 0.5])).unwrap();

    cells.areas = Vec::from_iter((0..27).map(|cell| if cell % 9 == 4 { 3 } else { 0 }));
    let saved = world.to_map().with_cells(&cells).unwrap().to_bytes();
    let painted = World::new(Map::from_bytes(&saved).unwrap());
    assert!(painted.obstacles().eq(world.obstacles()) && painted.links().eq(world.links()));
    let across = Query::new([0.5, 0.0, 0.5], [8.5, 0.0, 0.5]);
    let route = wayfold::Searcher::new().find_path(&painted, &across).unwrap();
    assert_eq!(route.path().unwrap().cost, 8.0 + 4.0);

    cells.blocked = Vec::from_iter((0..27).map(|cell| cell % 9 > 4));
    let refusal = world.to_map().with_cells(&cells).unwrap_err().to_string();
    assert!(refusal.starts_with("the link \"back\" cannot be placed"), "{refusal}");
}
