//! Writes a graph as OBJ or GLB: points for its nodes, and lines for its edges.

use std::fmt;

use serde_json::json;
use wayfold::{Bounds, Graph, Point};

use super::glb::Parts;
use crate::error::Fault;

const POINTS: u32 = 0;
const LINES: u32 = 1;

pub(super) struct Drawing {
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
        let positions: Vec<Point> =
            graph.nodes().map(|node| node.position()).collect::<Option<_>>().ok_or_else(|| {
                Fault::new("the graph's nodes have no positions to draw; save it as .wayfold")
            })?;
        let lines = |bidirectional: bool| {
            // A two-way lane is drawn once, and a loop would have no length.
            let edges = graph.edges().filter(|edge| {
                edge.bidirectional == bidirectional
                    && if bidirectional { edge.from < edge.to } else { edge.from != edge.to }
            });
            edges.flat_map(|edge| [edge.from as u32, edge.to as u32]).collect()
        };
        let all = (0..positions.len() as u32).collect();
        let mut layers = vec![
            Layer { name: "nodes", mode: POINTS, colour: [0.5, 0.5, 0.5], nodes: all },
            Layer { name: "one_way", mode: LINES, colour: [0.94, 0.63, 0.2], nodes: lines(false) },
            Layer { name: "two_way", mode: LINES, colour: [0.26, 0.59, 0.86], nodes: lines(true) },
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
