//! Writes a graph as OBJ or GLB: points for its nodes, and lines for its edges.

use std::fmt;

use serde_json::json;
use wayfold::{Bounds, Graph, Point};

use super::glb::Parts;
use crate::error::Fault;

const POINTS: u32 = 0;
const LINES: u32 = 1;

pub(super) struct Drawing {
    /// Of the nodes, and then of the edges' bends.
    positions: Vec<Point>,
    /// Each has something in it.
    layers: Vec<Layer>,
}

struct Layer {
    name: &'static str,
    /// glTF's number for the kind of primitive.
    mode: u32,
    /// In sRGB, from 0 to 1.
    colour: [f64; 3],
    /// One for each point, or two for each line.
    nodes: Vec<u32>,
}

impl Drawing {
    pub(super) fn of(graph: &Graph) -> Result<Self, Fault> {
        let mut positions: Vec<Point> =
            graph.nodes().map(|node| node.position()).collect::<Option<_>>().ok_or_else(|| {
                Fault::new("the graph's nodes have no positions to draw; save it as .wayfold")
            })?;
        let (all, mut lines) = ((0..positions.len() as u32).collect(), [Vec::new(), Vec::new()]);
        for (number, edge) in graph.edges().enumerate() {
            let (bends, first) = (graph.bends(number), positions.len());
            // A two-way lane is drawn once, and a loop without bends would have no length.
            if (edge.bidirectional && edge.from > edge.to)
                || (edge.from == edge.to && bends.is_empty())
            {
                continue;
            }
            positions.extend(bends);
            let inner = (first..positions.len()).flat_map(|bend| [bend; 2]);
            let ends = [edge.from].into_iter().chain(inner).chain([edge.to]);
            lines[usize::from(edge.bidirectional)].extend(ends.map(|at| at as u32));
        }
        let [one_way, two_way] = lines;
        let mut layers = vec![
            Layer { name: "nodes", mode: POINTS, colour: [0.5, 0.5, 0.5], nodes: all },
            Layer { name: "one_way", mode: LINES, colour: [0.94, 0.63, 0.2], nodes: one_way },
            Layer { name: "two_way", mode: LINES, colour: [0.26, 0.59, 0.86], nodes: two_way },
        ];
        layers.retain(|layer| !layer.nodes.is_empty());
        Ok(Self { positions, layers })
    }

    pub(super) fn obj(&self) -> Vec<u8> {
        let statements = fmt::from_fn(|out| {
            self.positions.iter().try_for_each(|[x, y, z]| writeln!(out, "v {x} {y} {z}"))?;
            for Layer { name, mode, nodes, .. } in &self.layers {
                writeln!(out, "o {name}")?;
                if *mode == POINTS {
                    nodes.iter().try_for_each(|node| writeln!(out, "p {}", node + 1))?;
                    continue;
                }
                for [from, to] in nodes.as_chunks().0 {
                    writeln!(out, "l {} {}", from + 1, to + 1)?;
                }
            }
            Ok(())
        });
        statements.to_string().into_bytes()
    }

    pub(super) fn glb(&self, bounds: Bounds) -> Vec<u8> {
        let mut parts = Parts::around(bounds);
        let positions = parts.positions(&self.positions);
        for Layer { name, mode, colour, nodes } in &self.layers {
            let primitive = json!({
                "attributes": {"POSITION": positions},
                "indices": parts.indices(nodes),
                "material": parts.material(name, *colour),
                "mode": mode,
            });
            parts.add_node(name, vec![primitive]);
        }
        parts.into_file("graph", json!({}))
    }
}
