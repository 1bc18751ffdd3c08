//! After seeded random edits, a world answers as a fresh bake of the same triangles does.

use std::collections::BTreeMap;

use fastrand::Rng;
use wayfold::{Edit, Filter, Link, Map, Point, Searcher, Shape, World};
use wayfold_bake::BakeOptions;

use super::{Site, all_of, fresh};
use crate::agents::{agent, query};
use crate::random_levels::random_prop;
use crate::shapes::Shapes;
use crate::{navmesh, route, seeds};

const CHUNK: u32 = 12;

fn chunk([column, row]: [u32; 2], ground: impl Fn(f64, f64) -> f64) -> (String, Shapes) {
    let [left, near] = [column, row].map(|at| f64::from(at * CHUNK));
    let shapes = Shapes::terrain(CHUNK, |x, z| ground(left + x, near + z));
    (format!("chunk {column} {row}"), shapes.map(|[x, y, z]| [left + x, y, near + z]))
}

fn anywhere(random: &mut Rng) -> Point {
    [36.0 * random.f64(), 2.0 * random.f64(), 36.0 * random.f64()]
}

/// Chunks and props come, move and go, among obstacles and links, with drops and jumps on odd seeds. `check` sees the site after each third edit.
fn edit_at_random(seed: u64, mut check: impl FnMut(&mut Site, &mut Rng)) {
    let mut random = Rng::with_seed(seed);
    let hills = [0.0, 0.6, 1.2][seed as usize % 3];
    let ground = move |x: f64, z: f64| hills * libm::sin(x / 3.1) * libm::cos(z / 4.3);
    let mut pieces = BTreeMap::from_iter((0..8).map(|at| chunk([at % 3, at / 3], ground)));
    pieces.extend((0..8).map(|at| (format!("prop {at}"), random_prop(&mut random, ground))));
    let mut options = BakeOptions::default();
    (options.drop, options.jump) = if seed % 2 == 1 { (3.0, 2.0) } else { (0.0, 0.0) };
    let mut site = Site::baked_with(pieces, options);
    for step in 1..=12 {
        let (id, shapes) = match random.u8(..3) {
            0 => chunk([random.u32(..3), random.u32(..3)], ground),
            _ => (format!("prop {}", random.u8(..12)), random_prop(&mut random, ground)),
        };
        let id_of_fixture = format!("fixture {}", random.u8(..6));
        let (center, size) = (anywhere(&mut random), [1.0 + 9.0 * random.f64(), 4.0, 1.0]);
        let shape = Shape::Box { center, size, yaw: 7.0 * random.f64() };
        site.world.put_obstacle(&id_of_fixture, shape).unwrap();
        let mut link = Link::new(anywhere(&mut random), anywhere(&mut random));
        link.width = if random.bool() { 0.0 } else { 2.0 };
        // An end may be off the map.
        _ = site.world.put_link(&id_of_fixture, link);
        if site.pieces.contains_key(&id) && random.bool() {
            site.remove(&id);
        } else {
            site.put(&id, shapes);
        }
        if step % 3 == 0 {
            check(&mut site, &mut random);
        }
    }
}

#[test]
fn edits_give_the_bytes_and_the_routes_of_a_fresh_bake_with_or_without_an_index() {
    let mut found = 0;
    for seed in seeds(6) {
        let mut searcher = Searcher::new();
        edit_at_random(seed, |site, random| {
            site.assert_is_fresh();
            let saved = Map::from_bytes(&site.world.to_map().to_bytes()).unwrap();
            let mut indexed = site.world.clone();
            indexed.adopt_index(&site.world.map().with_suitable_index(|_| {}));
            let twins = [World::new(saved), indexed];
            let filters = [Filter::default(), Filter::default(), agent([0.6, 2.4, 0.4, 30.0])];
            for filter in filters.iter().cycle().take(30) {
                let query = query([anywhere(random), anywhere(random)], filter);
                let own = searcher.find_path(&site.world, &query).unwrap();
                found += usize::from(own.path().is_some());
                for (twin, name) in twins.iter().zip(["saved", "indexed"]) {
                    let other = searcher.find_path(twin, &query).unwrap();
                    assert_eq!(own, other, "seed {seed}, {name}: {query:?}");
                }
            }
            assert!(twins.iter().all(|twin| twin.digest() == site.world.digest()));
            // Later edits start from a mesh with flat lists again, or from one with an overlay.
            if random.bool() {
                site.world = twins[1].clone();
            }
        });
    }
    assert!(found > 200, "{found}");
}

#[test]
fn routes_are_those_of_a_bake_that_knows_no_pieces() {
    let (mut compared, mut differing) = (0, Vec::new());
    for seed in seeds(3) {
        edit_at_random(2 * seed + 100, |site, random| {
            let (plain, own) = (navmesh(&all_of(&site.pieces)), site.world.map());
            let bare = World::new(plain.clone());
            for _ in 0..40 {
                // Heights differ by a little, which could put an end beyond the snap limits of one.
                let [from, to] = [(); 2].map(|()| {
                    let near =
                        Searcher::new().nearest_point(&bare, anywhere(random), &Filter::default());
                    near.unwrap().unwrap()
                });
                let [a, b] = [&plain, own].map(|map| route(map, from, to).path().map(|it| it.cost));
                compared += usize::from(a.is_some());
                let agree = a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() <= 0.05 + 0.002 * a);
                differing.extend((!agree).then_some((seed, from, to, a, b)));
            }
        });
    }
    assert!(compared > 150 && differing.is_empty(), "{compared}: {differing:?}");
}

#[test]
fn the_order_and_the_grouping_of_edits_leave_no_trace() {
    let mut random = Rng::with_seed(7);
    let mut pieces = BTreeMap::from([("ground".to_owned(), Shapes::ground(36.0, 36.0))]);
    let start = World::new(fresh(&pieces, &BakeOptions::default()));
    let props = (0..6).map(|at| (format!("prop {at}"), random_prop(&mut random, |_, _| 0.0)));
    pieces.extend(props);
    let mut edits =
        Vec::from_iter(pieces.iter().map(|(id, it)| Edit::PutPiece(id.clone(), it.piece())));
    for group in [1, 3, 7] {
        random.shuffle(&mut edits);
        let mut world = start.clone();
        edits.chunks(group).for_each(|edits| world.edit(edits).unwrap());
        assert_eq!(world.digest(), World::new(fresh(&pieces, &BakeOptions::default())).digest());
        world.edit(&[Edit::Reset]).unwrap();
        assert_eq!(world.digest(), start.digest());
    }
}
