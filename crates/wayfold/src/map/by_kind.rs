//! The methods of a map that belong to one kind.

use super::Map;
use crate::Error;
use crate::graph::{self, Graph, Network};
use crate::grid::{Cells, Grid};
use crate::kinds::AnyData;
use crate::navmesh::{self, MeshOptions, NavMesh, PolygonMesh, Triangles};

impl Map {
    /// Makes a navmesh of loose triangles, repairing them as [`MeshOptions`] describes.
    ///
    /// # Errors
    /// If an index or a coordinate is bad, or no triangle has any ground in plan view.
    pub fn from_triangles(triangles: &Triangles, options: &MeshOptions) -> Result<Self, Error> {
        navmesh::from_triangles(triangles, options).map(|it| Self::new(AnyData::NavMesh(it.into())))
    }

    /// Makes a navmesh of polygons that know their neighbours. They are checked, then trusted:
    /// nothing is welded, and only the edges marked [`Side::Seam`](crate::Side::Seam) are joined.
    ///
    /// # Errors
    /// If an index or a coordinate is bad, an outline crosses itself, or neighbours disagree.
    pub fn from_polygons(polygons: &PolygonMesh, options: &MeshOptions) -> Result<Self, Error> {
        navmesh::from_polygons(polygons, options).map(|it| Self::new(AnyData::NavMesh(it.into())))
    }

    /// Makes a grid.
    ///
    /// # Errors
    /// If the cells do not make whole rows, none is free, or their placement is bad.
    pub fn from_cells(cells: &Cells) -> Result<Self, Error> {
        Grid::new(cells).map(|it| Self::new(AnyData::Grid(it.into())))
    }

    /// Makes a directed graph.
    ///
    /// # Errors
    /// If there are no nodes, an id is repeated, only some nodes have positions, or an index, a
    /// coordinate or a cost is bad.
    pub fn from_network(network: &Network) -> Result<Self, Error> {
        graph::from_network(network).map(|it| Self::new(AnyData::Graph(it.into())))
    }

    /// This graph with new costs for some edges, each named by its place in [`Graph::edges`]. A cost
    /// of infinity closes an edge. If one is named twice, the last cost counts.
    ///
    /// An index is kept, and only its shortcuts that depend on those edges are weighed again. The
    /// two maps share all that stays the same.
    ///
    /// # Errors
    /// If this is not a graph, there is no such edge, or a cost is bad.
    pub fn with_edge_costs(&self, costs: &[(usize, f64)]) -> Result<Self, Error> {
        let AnyData::Graph(data) = &self.data else {
            let kind = self.kind().name();
            return Err(Error::map(format!("edge costs are for graphs, and this map is a {kind}")));
        };
        Ok(Self { data: AnyData::Graph(data.with_edge_costs(costs)?), ..self.altered() })
    }

    /// The polygons, islands and repairs, if this is a navmesh.
    pub fn navmesh(&self) -> Option<&NavMesh> {
        match &self.data {
            AnyData::NavMesh(data) => Some(&data.navmesh),
            _ => None,
        }
    }

    /// The cells and islands, if this is a grid.
    pub fn grid(&self) -> Option<&Grid> {
        match &self.data {
            AnyData::Grid(data) => Some(&data.grid),
            _ => None,
        }
    }

    /// The nodes, edges and islands, if this is a graph.
    pub fn graph(&self) -> Option<&Graph> {
        match &self.data {
            AnyData::Graph(data) => Some(&data.graph),
            _ => None,
        }
    }
}
