//! The `.wayfold` file.

use fastrand::Rng;
use wayfold::{ErrorCode, IndexOptions, Map, Query, Searcher, World};

use crate::common::seeds;
use crate::common::with_checksum;
use crate::levels::Level;
use crate::support::{floor, indexed, map, route};

fn small_file() -> Vec<u8> {
    map([floor([0.0; 2], [4.0; 2], 0.0), floor([4.0, 1.0], [8.0, 2.0], 0.4)].concat()).to_bytes()
}

#[test]
fn a_map_comes_back_with_the_same_bytes_report_and_answers() {
    let mut random = Rng::with_seed(3);
    let level = Level::random(&mut random, 9);
    let plain = level.map();
    for map in indexed(&plain).iter().chain([&plain]) {
        let loaded = Map::from_bytes(&map.to_bytes()).unwrap();
        assert_eq!((loaded.to_bytes(), loaded.index()), (map.to_bytes(), map.index()));
        assert_eq!(loaded.navmesh().unwrap().repairs(), map.navmesh().unwrap().repairs());
        for _ in 0..50 {
            let [from, to] = [(); 2].map(|()| level.point(level.random_site(&mut random)));
            assert_eq!(route(&loaded, &Query::new(from, to)), route(map, &Query::new(from, to)));
        }
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let level = Level::random(&mut Rng::with_seed(5), 20);
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| level.map().with_index(&IndexOptions::default()).unwrap().to_bytes())
    });
    assert!(one == five);
}

#[test]
fn any_changed_or_missing_byte_is_refused_as_damage() {
    let bytes = small_file();
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        for damaged in [&changed[..], &bytes[..at]] {
            assert_eq!(Map::from_bytes(damaged).unwrap_err().code(), ErrorCode::DamagedFile);
        }
    }
    assert!(
        Map::from_bytes(&bytes[..99]).unwrap_err().to_string().contains("cut short, with 99 bytes")
    );
}

#[test]
fn a_newer_file_is_refused_as_newer() {
    let mut bytes = small_file();
    bytes[8] = 99;
    let error = Map::from_bytes(&with_checksum(bytes)).unwrap_err();
    assert!(
        error.code() == ErrorCode::NewerFile && error.to_string().contains("version 99"),
        "{error}"
    );
}

#[test]
fn nonsense_under_a_good_checksum_never_panics() {
    let mut random = Rng::with_seed(11);
    let level = Level::random(&mut random, 4);
    let files = indexed(&level.map()).iter().map(Map::to_bytes).collect::<Vec<_>>();
    let (mut searcher, mut refused) = (Searcher::new(), 0);
    for _ in seeds(4000) {
        let mut bytes = random.choice(&files).unwrap().clone();
        let at = random.usize(20..bytes.len());
        bytes[at] = if random.bool() { random.u8(..) } else { bytes[at] ^ 1 << random.u8(..3) };
        let Ok(map) = Map::from_bytes(&with_checksum(bytes)) else {
            refused += 1;
            continue;
        };
        let world = World::new(map);
        for _ in 0..8 {
            let [from, to] = [(); 2].map(|()| level.point(level.random_site(&mut random)));
            let mut query = Query::new(from, to);
            (query.partial, query.polygons) = (true, random.bool());
            if let Err(error) = searcher.find_path(&world, &query) {
                assert_eq!(error.code(), ErrorCode::DamagedFile);
            }
        }
    }
    assert!(refused > 500);
}
