//! Maps from flat arrays.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{AgentSize, Cells, Map, MeshOptions, Network, SourceEdge, SourceNode, Up};

use super::Engine;
use crate::arrays::{triangles, triples};
use crate::failure::Result;

/// The options that all three kinds of map share.
#[wasm_bindgen]
pub struct Builder {
    up: Up,
    agent: AgentSize,
}

#[wasm_bindgen]
impl Builder {
    #[wasm_bindgen(constructor)]
    pub fn new(is_z_up: bool, radius: Option<f64>, height: Option<f64>) -> Self {
        let mut agent = AgentSize::default();
        agent.radius = radius.unwrap_or(agent.radius);
        agent.height = height.unwrap_or(agent.height);
        Self { up: if is_z_up { Up::Z } else { Up::Y }, agent }
    }

    pub fn navmesh(
        self,
        positions: &[f64],
        indices: &[u32],
        areas: Vec<u8>,
        weld: Option<f64>,
        seam_height: Option<f64>,
        exact_heights: Option<bool>,
    ) -> Result<Engine> {
        let mut options = MeshOptions::default();
        (options.up, options.agent) = (self.up, self.agent);
        options.weld = weld.unwrap_or(options.weld);
        options.seam_height = seam_height.unwrap_or(options.seam_height);
        options.exact_heights = exact_heights == Some(true);
        Ok(Map::from_triangles(&triangles(positions, indices, areas)?, &options)?.into())
    }

    /// `placement` is the cell size, the yaw and the origin.
    pub fn grid(
        self,
        columns: usize,
        blocked: &[u8],
        areas: Vec<u8>,
        heights: Vec<f32>,
        placement: &[f64],
    ) -> Result<Engine> {
        let mut cells = Cells::new(columns, blocked.iter().map(|&cell| cell != 0).collect());
        (cells.up, cells.agent, cells.areas, cells.heights) = (self.up, self.agent, areas, heights);
        if let &[cell_size, yaw, x, y, z] = placement {
            (cells.cell_size, cells.yaw, cells.origin) = (cell_size, yaw, [x, y, z]);
        }
        Ok(Map::from_cells(&cells)?.into())
    }

    /// `ends` has two nodes for each edge. A cost that was not given is NaN.
    pub fn graph(
        self,
        ids: Vec<String>,
        positions: &[f64],
        ends: &[u32],
        costs: &[f64],
    ) -> Result<Engine> {
        super::unicode::install();
        let mut positions = triples("positions", positions)?.into_iter();
        let nodes = ids.into_iter().map(|id| SourceNode::new(id, positions.next()));
        let edges = ends.as_chunks().0.iter().zip(costs).map(|(&[from, to], &cost)| {
            SourceEdge::new(from, to, Some(cost).filter(|cost| !cost.is_nan()))
        });
        let mut network = Network::new(nodes.collect(), edges.collect());
        network.up = self.up;
        Ok(Map::from_network(&network)?.into())
    }
}
