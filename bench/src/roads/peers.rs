//! A road network as plain numbers, and the other engines' views of it.

use anyhow::{Result, bail};
use fast_paths::{FastGraph, InputGraph};
use wayfold::{Network, SourceEdge, SourceNode};

/// Each edge's two nodes and its cost.
pub struct Roads {
    pub edges: Vec<[usize; 3]>,
    outgoing: Vec<Vec<(usize, usize)>>,
}

impl Roads {
    /// Reads the `a` lines of a DIMACS file. `fast_paths` drops edges that cost 0, so those cost 1.
    pub fn parse(text: &str) -> Result<Self> {
        let edge = |line: &str| {
            let numbers: Vec<usize> =
                line.split(' ').filter_map(|word| word.parse().ok()).collect();
            let [from, to, cost] = numbers[..] else { bail!("bad edge: {line}") };
            Ok([from, to, cost.max(1)])
        };
        let lines = text.lines().filter(|line| line.starts_with('a'));
        let edges = lines.map(edge).collect::<Result<Vec<_>>>()?;
        let nodes = edges.iter().map(|&[from, to, _]| from.max(to) + 1).fold(0, usize::max);
        let mut outgoing = vec![Vec::new(); nodes];
        edges.iter().for_each(|&[from, to, cost]| outgoing[from].push((to, cost)));
        Ok(Self { edges, outgoing })
    }

    pub fn network(&self) -> Network {
        let nodes = (0..self.outgoing.len()).map(|node| SourceNode::new(node.to_string(), None));
        let edge = |&[from, to, cost]: &[usize; 3]| {
            SourceEdge::new(from as u32, to as u32, Some(cost as f64))
        };
        Network::new(nodes.collect(), self.edges.iter().map(edge).collect())
    }

    pub fn fast_graph(&self) -> FastGraph {
        let mut input = InputGraph::new();
        for &[from, to, cost] in &self.edges {
            input.add_edge(from, to, cost);
        }
        input.freeze();
        fast_paths::prepare(&input)
    }

    /// The nodes and cost of the route that the `pathfinding` crate finds.
    pub fn dijkstra(&self, [from, to]: [usize; 2]) -> Option<(Vec<usize>, usize)> {
        let successors = |&node: &usize| self.outgoing[node].iter().copied();
        pathfinding::prelude::dijkstra(&from, successors, |&node| node == to)
    }
}
