//! The one list of the kinds of map, and the enums that stand for any of them.
//!
//! A kind is a module with a `Data` and a `Live` that fulfil the [contract](crate::contract). They are
//! enums and not trait objects so that each search is compiled for its own planner, and allocates nothing.

use std::ops::Deref;
use std::sync::Arc;

use crate::base::codec::{self, Reader, Writer};
use crate::base::registry::Changes;
use crate::base::work::Work;
use crate::contract::{
    self, Cover, Job, LiveMap, MapData, Obstacles, PlacedObstacle, Setting, Sides, SurfacePoint,
    Walkable,
};
use crate::geometry::{Box3, Spot, Vec2};
use crate::model::areas::AreaCosts;
use crate::{Error, Filter, IslandChoice, Place, RestrictedEdge};

macro_rules! kinds {
    ($($(#[$on:meta])* $kind:ident($module:ident) = $number:literal,)*) => {
        /// A map of any kind, and its index.
        #[derive(Clone)]
        pub(crate) enum AnyData {
            $($(#[$on])* $kind(crate::$module::Data),)*
        }

        /// A map of any kind, as its obstacles leave it.
        #[derive(Clone)]
        pub(crate) enum AnyLive {
            $($(#[$on])* $kind(crate::$module::Live),)*
        }

        /// One searcher's memory for every kind.
        #[derive(Default)]
        pub(crate) struct AnyScratch {
            $($(#[$on])* $module: <crate::$module::Live as LiveMap>::Scratch,)*
        }

        impl Deref for AnyData {
            type Target = dyn MapData;

            #[inline]
            fn deref(&self) -> &Self::Target {
                match self { $($(#[$on])* Self::$kind(data) => data,)* }
            }
        }

        impl AnyData {
            /// Writes the number of its kind, and then itself.
            pub(crate) fn write(&self, out: &mut Writer) {
                out.u32s([match self { $($(#[$on])* Self::$kind(_) => $number,)* }]);
                self.deref().write(out);
            }

            pub(crate) fn read(input: &mut Reader) -> Result<Self, Error> {
                match input.u32s()? {
                    $($(#[$on])* [$number] => MapData::read(input).map(Self::$kind),)*
                    [number] if [$($number),*].contains(&number) => {
                        let names = [$(($number, stringify!($module))),*];
                        let name = names.into_iter().find(|it| it.0 == number).unwrap_or_default().1;
                        Err(Error::map(format!("the file holds a {name}, and this build leaves out that feature")))
                    }
                    [number] => Err(codec::newer(format_args!("holds a map of kind {number}"))),
                }
            }

            pub(crate) fn with_index(&self, budget: u64, progress: &mut dyn FnMut(f64)) -> Result<Self, Error> {
                match self { $($(#[$on])* Self::$kind(data) => data.with_index(budget, progress).map(Self::$kind),)* }
            }

            pub(crate) fn without_index(&self) -> Self {
                match self { $($(#[$on])* Self::$kind(data) => Self::$kind(data.without_index()),)* }
            }

            pub(crate) fn keep_island(&self, choice: IslandChoice, joins: &[[Place; 2]]) -> Result<(Self, Vec<bool>), Error> {
                match self {
                    $($(#[$on])* Self::$kind(data) => {
                        data.keep_island(choice, joins).map(|(kept, joins)| (Self::$kind(kept), joins))
                    })*
                }
            }
        }

        impl Sides for AnyLive {
            fn sides_within(&self, region: &Box3, visit: &mut dyn FnMut([Vec2; 2])) {
                match self { $($(#[$on])* Self::$kind(live) => live.sides_within(region, visit),)* }
            }
        }

        /// Each method is that of [`LiveMap`].
        impl AnyLive {
            pub(crate) fn new(data: &AnyData) -> Self {
                match data { $($(#[$on])* AnyData::$kind(data) => Self::$kind(LiveMap::new(data)),)* }
            }

            pub(crate) fn cleared(&self) -> Self {
                match self { $($(#[$on])* Self::$kind(live) => Self::$kind(live.cleared()),)* }
            }

            pub(crate) fn update(&mut self, changes: &Changes<PlacedObstacle>) {
                match self { $($(#[$on])* Self::$kind(live) => live.update(changes),)* }
            }

            #[inline]
            pub(crate) fn check(&self, setting: Setting, is_on_a_link: &dyn Fn(u8) -> bool) -> Result<(), Error> {
                match self { $($(#[$on])* Self::$kind(live) => live.check(setting, is_on_a_link),)* }
            }

            #[inline]
            pub(crate) async fn run<J: Job>(
                &self,
                setting: Setting<'_>,
                scratch: &mut AnyScratch,
                job: J,
                work: &mut Work,
            ) -> Result<J::Output, Error> {
                match self {
                    $($(#[$on])* Self::$kind(live) => live.run(setting, &mut scratch.$module, job, work).await,)*
                }
            }

            pub(crate) fn meets(&self, cover: &Cover, spots: &[Spot], nodes: &[usize], radius: Option<f64>) -> bool {
                match self { $($(#[$on])* Self::$kind(live) => live.meets(cover, spots, nodes, radius),)* }
            }

            pub(crate) fn bounds_of(&self, cover: &Cover) -> Option<Box3> {
                match self { $($(#[$on])* Self::$kind(live) => live.bounds_of(cover),)* }
            }

            #[cfg(feature = "check-invariants")]
            pub(crate) fn check_invariants(&self, obstacles: &Obstacles) {
                match self { $($(#[$on])* Self::$kind(live) => live.check_invariants(obstacles),)* }
            }

            pub(crate) fn restricts_loads(&self) -> bool {
                match self { $($(#[$on])* Self::$kind(live) => live.restricts_loads(),)* }
            }

            pub(crate) fn lenient(&self, loaded: bool) -> Option<Self> {
                match self { $($(#[$on])* Self::$kind(live) => live.lenient(loaded).map(Self::$kind),)* }
            }

            pub(crate) fn restricted_edge(&self, scratch: &AnyScratch, loaded: bool) -> Option<RestrictedEdge> {
                match self { $($(#[$on])* Self::$kind(live) => live.restricted_edge(&scratch.$module, loaded),)* }
            }
        }
    };
}

// The number is the kind's in a `.wayfold` file.
kinds! {
    NavMesh(navmesh) = 1,
    Grid(grid) = 2,
    Graph(graph) = 3,
}

/// A map as one agent finds it.
pub(crate) enum MapView<'a> {
    Surface(Surface<'a>),
    Lanes(&'a crate::Graph),
}

/// The kinds that can be walked on.
pub(crate) enum Surface<'a> {
    NavMesh(crate::navmesh::MeshView<'a>),
    Grid(crate::grid::GridView<'a>),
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
            Self::NavMesh(live) => MapView::Surface(Surface::NavMesh(live.view(area_costs))),
            Self::Grid(live) => {
                MapView::Surface(Surface::Grid(live.view(obstacles, area_costs, filter.radius)))
            }
            Self::Graph(live) => MapView::Lanes(live.view(filter.loaded)),
        }
    }
}

impl<'a> Deref for Surface<'a> {
    type Target = dyn Walkable + 'a;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::NavMesh(view) => view,
            Self::Grid(view) => view,
        }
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
        match self {
            Self::NavMesh(view) => view.walls(at, reach, scratch, visit),
            Self::Grid(view) => view.walls(at, reach, scratch, visit),
        }
    }
}
