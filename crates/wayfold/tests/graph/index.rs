//! Building the index, and changing costs.

use fastrand::Rng;
use wayfold::{ErrorCode, IndexKind, IndexOptions, Query, Searcher, SourceEdge, SourceNode, World};

use crate::support::*;

#[test]
fn closing_an_edge_leaves_the_old_map_as_it_was() {
    let open = indexed(&map(&square("a>b b>c a>d:20 d>c c>a")));
    let closed = open.with_edge_costs(&[(0, f64::INFINITY)]).unwrap();
    assert_eq!(closed.index().unwrap().kind, IndexKind::ContractionHierarchy);
    assert_eq!(path(&closed, "a", "c").nodes, ["a", "d", "c"]);
    assert_eq!(path(&open, "a", "c").nodes, ["a", "b", "c"]);

    let why = |query| route(&closed, &query).reason().unwrap().to_string();
    assert!(why(Query::new("a", "b")).ends_with("every way there has a closed edge"));
    assert!(why(Query::new([5.0, 0.0, 0.0], "b")).ends_with("starts on is closed"));
    assert!(closed.with_edge_costs(&[(0, 10.0)]).unwrap().to_bytes() == open.to_bytes());
}

#[test]
fn bad_new_costs_are_refused() {
    let map = map(&square("a>b"));
    let refusal = |change| map.with_edge_costs(&[change]).unwrap_err().to_string();
    assert!(refusal((1, 1.0)).contains("there is no edge 1"));
    assert!(refusal((0, -1.0)).contains("negative") && refusal((0, f64::NAN)).contains("NaN"));
}

#[test]
fn the_index_keeps_to_its_budget_and_reports_progress() {
    let plain = map(&random_network(&mut Rng::with_seed(2), 600));
    let (mut options, mut shares) = (IndexOptions::default(), Vec::new());
    options.memory_budget = indexed(&plain).index().unwrap().bytes;
    plain.with_index_reporting(&options, |share| shares.push(share)).unwrap();
    assert!(shares.is_sorted() && shares[0] >= 0.0 && shares.last() == Some(&1.0), "{shares:?}");
    for budget in [options.memory_budget - 1, 0] {
        options.memory_budget = budget;
        assert_eq!(plain.with_index(&options).unwrap_err().code(), ErrorCode::TooLarge);
    }
}

#[test]
fn a_long_road_and_a_hub_are_searched_in_few_steps() {
    let count = 20_000;
    for from in [|node| node - 1, |_| 0] {
        let mut network = square("");
        network.nodes = (0..count).map(|node| SourceNode::new(node.to_string(), None)).collect();
        network.edges = (1..count).map(|node| SourceEdge::new(from(node), node, None)).collect();
        let (world, mut searcher) = (World::new(indexed(&map(&network))), Searcher::new());
        let route = searcher.find_path(&world, &Query::new("0", "19999")).unwrap();
        assert!(route.path().is_some() && searcher.work() < 60, "{}", searcher.work());
    }
}
