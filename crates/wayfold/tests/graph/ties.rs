//! Of routes that cost the same, or the same but for rounding, an index and A* return the same one.

use fastrand::Rng;
use wayfold::{Filter, Network, Place, Query, Searcher, SourceEdge, SourceNode, World};

use crate::support::*;

/// Rows and columns of two-way edges, whose sums depend on their order.
fn lattice(random: &mut Rng) -> Network {
    let (side, gap) = (random.u32(2..12), random.choice([1.0, 0.1, 0.7]).unwrap());
    let (origin, has_costs) = (random.choice([0.0, 4e6]).unwrap(), random.bool());
    let place = |at: u32| origin + gap * f64::from(at);
    let node =
        |at: u32| SourceNode::new(at.to_string(), Some([place(at % side), 0.0, place(at / side)]));
    let mut edges = Vec::new();
    for at in 0..side * side {
        for next in [at + 1, at + side].into_iter().filter(|&it| it < side * side) {
            let cost = random.choice([0.0, 0.1, 0.1, 0.2, 0.3]).filter(|_| has_costs);
            edges
                .extend([[at, next], [next, at]].map(|[from, to]| SourceEdge::new(from, to, cost)));
        }
    }
    Network::new((0..side * side).map(node).collect(), edges)
}

#[test]
fn answers_have_the_same_bits_with_an_index_and_without() {
    let mut searcher = Searcher::new();
    for seed in seeds(120) {
        let random = &mut Rng::with_seed(seed);
        let network = if seed % 3 == 0 { random_network(random, 80) } else { lattice(random) };
        let plain = map(&network);
        let mut worlds = [indexed(&plain), plain].map(World::new);
        let place = |random: &mut Rng| -> Place {
            let Some(edge) = random.choice(&network.edges) else { return "0".into() };
            let [from, to] = [edge.from, edge.to].map(|it| &network.nodes[it as usize]);
            let middle =
                [0, 1, 2].map(|at| (from.position.unwrap()[at] + to.position.unwrap()[at]) / 2.0);
            if random.bool() { from.id.as_str().into() } else { middle.into() }
        };
        for round in 0..20 {
            if let (10, Place::Point([x, _, z])) = (round, place(random)) {
                worlds.iter_mut().for_each(|world| world.put_obstacle("post", post(x, z)).unwrap());
            }
            let places: Vec<Place> = (0..5).map(|_| place(random)).collect();
            let mut query = Query::new(places[0].clone(), places[1].clone());
            if round % 2 == 0 {
                query.other_goals = places[2..].to_vec();
            }
            let [with, without] = worlds.each_ref().map(|world| {
                let matrix = searcher.cost_matrix(world, &places[..2], &places, &Filter::default());
                (searcher.find_path(world, &query).unwrap(), matrix.unwrap())
            });
            assert_eq!(with, without, "seed {seed}, {query:?}");
        }
    }
}

#[test]
fn a_very_dear_edge_does_not_blur_the_others() {
    let plain = map(&square("a>b:1 b>c:1 a>d:1 d>c:0.999999 c>e:1e15"));
    for map in [indexed(&plain), plain] {
        assert_eq!(path(&map, "a", "c").nodes, ["a", "d", "c"]);
        let cheaper = map.with_edge_costs(&[(4, 1e-9), (0, 0.5)]).unwrap();
        assert_eq!(path(&cheaper, "a", "e").nodes, ["a", "b", "c", "e"]);
    }
}
