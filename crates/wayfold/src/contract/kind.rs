//! A kind of map as it was built, and as obstacles leave it.

use std::any::Any;
use std::sync::Arc;

use super::{Job, LinkEnds};
use crate::base::codec::{Reader, Writer};
use crate::base::registry::{Changes, Registry};
use crate::base::work::Work;
use crate::geometry::{Box3, Prism, Spot, Vec2};
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::{
    AgentSize, Bounds, Error, IndexInfo, IndexOptions, IslandChoice, Obstacle, Place, Query,
    Reason, RestrictedEdge, SnapLimits, Up,
};

/// The ground that an obstacle takes, in a form that only its kind of map knows.
pub(crate) type Cover = Box<dyn Any + Send + Sync>;

pub(crate) struct PlacedObstacle {
    pub(crate) obstacle: Obstacle,
    pub(crate) cover: Cover,
}

pub(crate) type Obstacles = Registry<PlacedObstacle>;

/// A map and its index. Clones share their data.
pub(crate) trait MapData: Docking {
    fn up(&self) -> Up;

    fn bounds(&self) -> Bounds;

    fn agent(&self) -> AgentSize {
        AgentSize::default()
    }

    fn index(&self) -> Option<IndexInfo>;

    /// What `obstacle` covers, where it fills `prism` or has no shape in space. The error is the end of
    /// a sentence about the obstacle.
    fn cover(
        &self,
        id: &Arc<str>,
        obstacle: &Obstacle,
        prism: Option<&Prism>,
    ) -> Result<Cover, String>;

    fn write(&self, out: &mut Writer)
    where
        Self: Sized;

    fn read(input: &mut Reader) -> Result<Self, Error>
    where
        Self: Sized;

    /// With a new index, or with none if none would make its searches faster.
    fn with_index(
        &self,
        options: &IndexOptions,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error>
    where
        Self: Sized;

    fn without_index(&self) -> Self
    where
        Self: Sized;

    /// The chosen island and those that `joins` lead to, with no index; and which of `joins` are kept.
    fn keep_island(
        &self,
        choice: IslandChoice,
        joins: &[[Place; 2]],
    ) -> Result<(Self, Vec<bool>), Error>
    where
        Self: Sized;
}

/// Where the ends of links land on a bare map.
pub(crate) trait Docking: Sides {
    /// The place has no position if the map has none.
    fn locate_spot(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Option<Spot>, Reason>, Error>;

    /// Without one, no link has a width.
    fn has_surface(&self) -> bool {
        true
    }

    /// `None` too if the map has no surface.
    fn snap(&self, _point: Spot, _limits: &SnapLimits) -> Option<Spot> {
        None
    }

    /// How far short of its floors' edges the surface stops.
    fn trimmed(&self) -> f64 {
        0.0
    }

    /// If the map has cells: the shares of `line` at which it passes from one to another.
    fn cell_borders(&self, _line: [Vec2; 2]) -> Option<Vec<f64>> {
        None
    }
}

/// The places where the ground changes, if it is made of polygons.
pub(crate) trait Sides: Sync {
    /// Calls `visit` with each side of the polygons in `region`.
    fn sides_within(&self, _region: &Box3, _visit: &mut dyn FnMut([Vec2; 2])) {}
}

/// What a search of a [`LiveMap`] goes by.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) query: &'a Query,
    pub(crate) area_costs: &'a AreaCosts,
    /// Those that the map was updated with.
    pub(crate) obstacles: &'a Arc<Obstacles>,
    pub(crate) links: &'a dyn LinkEnds,
    /// The map fitted to the query's radius, if this one is not and that is at hand.
    #[cfg(feature = "any-agent")]
    pub(crate) fitted: Option<&'a (dyn std::any::Any + Send + Sync)>,
}

impl<'a> Setting<'a> {
    #[inline]
    pub(crate) fn new(
        query: &'a Query,
        area_costs: &'a AreaCosts,
        obstacles: &'a Arc<Obstacles>,
        links: &'a dyn LinkEnds,
    ) -> Self {
        Self {
            query,
            area_costs,
            obstacles,
            links,
            #[cfg(feature = "any-agent")]
            fitted: None,
        }
    }
}

/// A map as its obstacles leave it. Clones share what neither has changed.
pub(crate) trait LiveMap: Clone + Sides {
    type Data: MapData;
    /// One searcher's memory.
    type Scratch: Default;

    fn new(data: &Self::Data) -> Self;

    /// With no obstacles.
    fn cleared(&self) -> Self;

    /// With the same obstacles, which are not worked out again.
    fn without_index(&self) -> Self;

    fn update(&mut self, changes: &Changes<PlacedObstacle>);

    /// Refuses what it cannot honour. `is_on_a_link` says whether some link is in an area.
    fn check(&self, setting: Setting, is_on_a_link: &dyn Fn(u8) -> bool) -> Result<(), Error>;

    async fn run<J: Job>(
        &self,
        setting: Setting<'_>,
        scratch: &mut Self::Scratch,
        job: J,
        work: &mut Work,
    ) -> Result<J::Output, Error>;

    /// Whether an agent of `radius` may touch `cover` on its way by `spots`, and by the sorted `nodes`.
    fn meets(&self, cover: &Cover, spots: &[Spot], nodes: &[usize], radius: Option<f64>) -> bool;

    /// A box round all that `cover` takes, if that can be more than its solid.
    fn bounds_of(&self, _cover: &Cover) -> Option<Box3> {
        None
    }

    /// Panics unless it is sound, and agrees with `obstacles`.
    #[cfg(feature = "check-invariants")]
    fn check_invariants(&self, obstacles: &Obstacles);

    /// Whether a vehicle's load can bar its way.
    fn restricts_loads(&self) -> bool {
        false
    }

    /// If so: the map with no obstacles, and with what the load bars open as a last resort.
    fn lenient(&self, _loaded: bool) -> Option<Self> {
        None
    }

    /// The first such edge on the last route that `scratch` found on that map.
    fn restricted_edge(&self, _scratch: &Self::Scratch, _loaded: bool) -> Option<RestrictedEdge> {
        None
    }
}

/// The lines between `spots`. The first has no length, so that a lone spot counts too.
pub(crate) fn lines(spots: &[Spot]) -> impl Iterator<Item = [Spot; 2]> {
    (0..spots.len()).map(|at| [spots[at.saturating_sub(1)], spots[at]])
}

/// The error for an obstacle that only a graph can take.
pub(crate) fn needs_a_solid(kind: &str) -> String {
    format!("is for a graph, but this map is a {kind}; give it a solid shape")
}
