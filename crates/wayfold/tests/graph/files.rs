//! Graphs in `.wayfold` files.

use fastrand::Rng;
use wayfold::{LoadRestriction, Map, Query, Searcher, Up, World};

use crate::support::*;

#[test]
fn a_graph_comes_back_with_the_same_bytes_and_answers() {
    let mut network = square("a=b b>c:0 c>d d>a d>d");
    network.up = Up::Z;
    let nowhere = without_positions(network.clone());
    network.edges[3].bends = [[5.0, 3.0, 12.0]].into();
    network.edges[2].load_restriction = LoadRestriction::OnlyUnloaded;
    let plain = map(&network).with_edge_costs(&[(1, f64::INFINITY)]).unwrap();
    for map in [indexed(&plain), plain, map(&nowhere)] {
        let loaded = Map::from_bytes(&map.to_bytes()).unwrap();
        assert_eq!((loaded.to_bytes(), loaded.index()), (map.to_bytes(), map.index()));
        assert_eq!((loaded.up(), path(&loaded, "b", "a")), (Up::Z, path(&map, "b", "a")));
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let plain = map(&random_network(&mut Rng::with_seed(2), 600));
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| indexed(&plain).to_bytes())
    });
    assert!(one == five);
}

#[test]
fn nonsense_under_a_good_checksum_never_panics() {
    let random = &mut Rng::with_seed(11);
    let files = [(); 6].map(|()| {
        let mut network = random_network(random, 14);
        bend_at_random(&mut network, random);
        restrict_at_random(&mut network, random);
        indexed(&map(&network)).to_bytes()
    });
    let (mut searcher, mut refused) = (Searcher::new(), 0);
    for _ in seeds(4000) {
        let mut bytes = random.choice(&files).unwrap().clone();
        let at = random.usize(24..bytes.len());
        bytes[at] = if random.bool() { random.u8(..) } else { bytes[at] ^ 1 << random.u8(..3) };
        let Ok(map) = Map::from_bytes(&with_checksum(bytes)) else {
            refused += 1;
            continue;
        };
        let nodes: Vec<_> = map.graph().unwrap().nodes().collect();
        let [from, to] = [(); 2].map(|()| random.choice(&nodes).unwrap());
        let mut query = Query::new(from.id(), to.position().unwrap());
        query.partial = true;
        assert!(searcher.find_path(&World::new(map.clone()), &query).unwrap().path().is_some());
    }
    assert!(refused > 500);
}
