//! The methods of a map that belong to one kind.

use super::Map;
use crate::Error;
use crate::kinds::{AnyData, with_kinds};

macro_rules! methods {
    ($(
        $(#[$about:meta])* $kind:ident = $number:literal in $module:ident if $feature:literal {
            $($(#[$doc:meta])* fn $name:ident($($input:ident: &$type:ident),*) = $($make:ident)::+;)*
        }
    )*) => {$(
        #[cfg(feature = $feature)]
        impl Map {
            $($(#[$doc])* pub fn $name($($input: &crate::$type),*) -> Result<Self, Error> {
                crate::$module::$($make)::+($($input),*).map(|it| Self::new(AnyData::$kind(it.into())))
            })*

            #[doc = concat!("What the map is made of, if it is a ", stringify!($module), ".")]
            pub fn $module(&self) -> Option<&crate::$kind> {
                if let AnyData::$kind(data) = &self.data { Some(data.$module.shown()) } else { None }
            }
        }
    )*};
}

with_kinds!(methods);

/// What callers get to see of a kind of map.
trait Shown {
    fn shown(&self) -> &Self {
        self
    }
}

#[cfg(feature = "grid")]
impl Shown for crate::Grid {}

#[cfg(feature = "graph")]
impl Shown for crate::Graph {}

#[cfg(feature = "bare-navmesh")]
impl Shown for crate::NavMesh {
    fn shown(&self) -> &Self {
        self.whole()
    }
}

#[cfg(feature = "bare-navmesh")]
impl Map {
    /// The navmesh that searches run on. Unlike [`navmesh`](Self::navmesh), it is never made whole.
    pub(crate) fn live_navmesh(&self) -> Option<&crate::NavMesh> {
        if let AnyData::NavMesh(data) = &self.data { Some(&data.navmesh) } else { None }
    }
}

#[cfg(feature = "grid")]
impl Map {
    /// This grid with other cells, as from [`Grid::to_cells`](crate::Grid::to_cells), and without its index. It
    /// keeps its areas' names and costs, its obstacles and links, and what its bake knew.
    ///
    /// # Errors
    /// If this is not a grid, the cells are bad, or they leave no floor near an end of a link.
    pub fn with_cells(&self, cells: &crate::Cells) -> Result<Self, Error> {
        if self.grid().is_none() {
            let kind = self.kind().name();
            return Err(Error::map(format!("cells are for grids, and this map is a {kind}")));
        }
        let data = Self::from_cells(cells)?.data;
        Self { data, stored: super::Stored::default(), ..self.altered() }
            .with_links(self.links().map(|(id, it)| (id.to_owned(), it.clone())))?
            .with_obstacles(self.obstacles().map(|(id, it)| (id.to_owned(), it.clone())))
    }
}

#[cfg(feature = "graph")]
impl Map {
    /// This graph with new costs for some edges, each named by its place in
    /// [`Graph::edges`](crate::Graph::edges). A cost of infinity closes an edge. If one is named twice,
    /// the last cost counts.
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
}
