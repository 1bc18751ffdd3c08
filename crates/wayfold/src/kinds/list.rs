//! The one list of the kinds of map, and how an agent finds each.

use std::ops::Deref;
use std::sync::Arc;

use super::AnyLive;
use crate::Filter;
use crate::contract::{self, Obstacles, SurfacePoint, Walkable};
use crate::geometry::Vec2;
use crate::model::areas::AreaCosts;

/// Gives the list to the macro `$then`. A kind has a public type, a number in `.wayfold` files, a
/// module, a Cargo feature, and the constructors that `Map` gets for it.
macro_rules! with_kinds {
    ($then:ident) => {
        $then! {
            /// Convex polygons.
            NavMesh = 1 in navmesh if "bare-navmesh" {
                /// Makes a navmesh of loose triangles, repairing them as
                /// [`MeshOptions`](crate::MeshOptions) describes.
                ///
                /// # Errors
                /// If an index or a coordinate is bad, or no triangle has any ground in plan view.
                fn from_triangles(triangles: &Triangles, options: &MeshOptions) = from_triangles;

                /// Makes a navmesh of polygons that know their neighbours. They are checked, then
                /// trusted: nothing is welded, and only the edges marked
                /// [`Side::Seam`](crate::Side::Seam) are joined.
                ///
                /// # Errors
                /// If an index or a coordinate is bad, an outline crosses itself, or neighbours disagree.
                fn from_polygons(polygons: &PolygonMesh, options: &MeshOptions) = from_polygons;
            }

            /// Square cells.
            Grid = 2 in grid if "grid" {
                /// Makes a grid.
                ///
                /// # Errors
                /// If the cells do not make whole rows, none is free, or their placement is bad.
                fn from_cells(cells: &Cells) = Grid::new;
            }

            /// Nodes and one-way edges.
            Graph = 3 in graph if "graph" {
                /// Makes a directed graph.
                ///
                /// # Errors
                /// If there are no nodes, an id is repeated, only some nodes have positions, or an
                /// index, a coordinate or a cost is bad.
                fn from_network(network: &Network) = from_network;
            }
        }
    };
}

pub(crate) use with_kinds;

/// A map as one agent finds it.
pub(crate) enum MapView<'a> {
    Surface(Surface<'a>),
    #[cfg(feature = "graph")]
    Lanes(&'a crate::Graph),
}

/// The kinds that can be walked on.
pub(crate) enum Surface<'a> {
    #[cfg(feature = "bare-navmesh")]
    NavMesh(crate::navmesh::MeshView<'a>),
    #[cfg(feature = "grid")]
    Grid(crate::grid::GridView<'a>),
    /// There is no such value. It uses the lifetime in a build that has neither.
    #[cfg(not(feature = "bare-navmesh"))]
    Never(&'a std::convert::Infallible),
}

/// `$body`, with `$view` as the view inside `$surface`.
macro_rules! on_surface {
    ($surface:expr, $view:ident => $body:expr) => {
        match $surface {
            #[cfg(feature = "bare-navmesh")]
            Surface::NavMesh($view) => $body,
            #[cfg(feature = "grid")]
            Surface::Grid($view) => $body,
            #[cfg(not(feature = "bare-navmesh"))]
            Surface::Never(never) => match **never {},
        }
    };
}

impl AnyLive {
    /// `obstacles` must be those that this was updated with.
    pub(crate) fn view<'a>(
        &'a self,
        obstacles: &Arc<Obstacles>,
        area_costs: &'a AreaCosts,
        filter: &Filter,
    ) -> MapView<'a> {
        match self {
            #[cfg(feature = "bare-navmesh")]
            Self::NavMesh(live) => MapView::Surface(Surface::NavMesh(live.view(area_costs))),
            #[cfg(feature = "grid")]
            Self::Grid(live) => {
                MapView::Surface(Surface::Grid(live.view(obstacles, area_costs, filter.radius)))
            }
            #[cfg(feature = "graph")]
            Self::Graph(live) => MapView::Lanes(live.view(filter.loaded)),
        }
    }
}

impl<'a> Deref for Surface<'a> {
    type Target = dyn Walkable + 'a;

    #[inline]
    fn deref(&self) -> &Self::Target {
        on_surface!(self, view => view)
    }
}

impl Surface<'_> {
    /// As [`Walkable::walls`].
    #[inline]
    pub(crate) fn walls(
        &self,
        at: SurfacePoint,
        reach: f64,
        scratch: &mut contract::Scratch,
        visit: impl FnMut([Vec2; 2]) -> f64,
    ) {
        on_surface!(self, view => view.walls(at, reach, scratch, visit))
    }
}
