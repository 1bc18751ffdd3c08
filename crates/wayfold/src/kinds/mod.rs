//! The enums that stand for a map of any kind in the [list].
//!
//! A kind is a module with a `Data` and a `Live` that fulfil the [contract](crate::contract). They are
//! enums and not trait objects so that each search is compiled for its own planner, and allocates nothing.

mod list;

use std::ops::Deref;

pub(crate) use list::{MapView, Surface, with_kinds};

use crate::base::codec::{self, Reader, Writer};
use crate::base::registry::Changes;
use crate::base::work::Work;
use crate::contract::{Cover, Job, LiveMap, MapData, PlacedObstacle, Setting, Sides};
use crate::geometry::{Box3, Spot, Vec2};
use crate::{Error, IslandChoice, Place, RestrictedEdge};

macro_rules! enums {
    ($($(#[$about:meta])* $kind:ident = $number:literal in $module:ident if $feature:literal $constructors:tt)*) => {
        /// What a map is made of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum MapKind {
            $($(#[$about])* $kind,)*
        }

        impl MapKind {
            /// The kind as front ends spell it, such as `navmesh`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($module),)* }
            }
        }

        /// A map of any kind, and its index.
        #[derive(Clone)]
        pub(crate) enum AnyData {
            $(#[cfg(feature = $feature)] $kind(crate::$module::Data),)*
        }

        /// A map of any kind, as its obstacles leave it.
        #[derive(Clone)]
        #[allow(clippy::large_enum_variant, reason = "a world has one, behind a pointer")]
        pub(crate) enum AnyLive {
            $(#[cfg(feature = $feature)] $kind(crate::$module::Live),)*
        }

        /// One searcher's memory for every kind.
        #[derive(Default)]
        pub(crate) struct AnyScratch {
            $(#[cfg(feature = $feature)] $module: <crate::$module::Live as LiveMap>::Scratch,)*
        }

        impl Deref for AnyData {
            type Target = dyn MapData;

            #[inline]
            fn deref(&self) -> &Self::Target {
                match self { $(#[cfg(feature = $feature)] Self::$kind(data) => data,)* }
            }
        }

        impl AnyData {
            pub(crate) fn kind(&self) -> MapKind {
                match self { $(#[cfg(feature = $feature)] Self::$kind(_) => MapKind::$kind,)* }
            }

            /// Writes the number of its kind, and then itself.
            pub(crate) fn write(&self, out: &mut Writer) {
                match self {
                    $(#[cfg(feature = $feature)] Self::$kind(data) => {
                        out.u32s([$number]);
                        data.write(out);
                    })*
                }
            }

            pub(crate) fn read(input: &mut Reader) -> Result<Self, Error> {
                match input.u32s()? {
                    $(#[cfg(feature = $feature)] [$number] => MapData::read(input).map(Self::$kind),)*
                    $(#[cfg(not(feature = $feature))] [$number] => Err(Error::left_out(concat!("the file holds a ", stringify!($module)), stringify!($module))),)*
                    [number] => Err(codec::newer(format_args!("holds a map of kind {number}"))),
                }
            }

            pub(crate) fn with_index(&self, options: &crate::IndexOptions, progress: &mut dyn FnMut(f64)) -> Result<Self, Error> {
                match self { $(#[cfg(feature = $feature)] Self::$kind(data) => data.with_index(options, progress).map(Self::$kind),)* }
            }

            pub(crate) fn without_index(&self) -> Self {
                match self { $(#[cfg(feature = $feature)] Self::$kind(data) => Self::$kind(data.without_index()),)* }
            }

            pub(crate) fn keep_island(&self, choice: IslandChoice, joins: &[[Place; 2]]) -> Result<(Self, Vec<bool>), Error> {
                match self {
                    $(#[cfg(feature = $feature)] Self::$kind(data) => {
                        data.keep_island(choice, joins).map(|(kept, joins)| (Self::$kind(kept), joins))
                    })*
                }
            }
        }

        #[cfg(feature = "any-agent")]
        impl AnyData {
            pub(crate) fn fits(&self) -> &dyn crate::contract::Fit {
                match self { $(#[cfg(feature = $feature)] Self::$kind(data) => data,)* }
            }

            pub(crate) fn fitted(&self, agent: crate::AgentSize, barriers: &[Vec<Spot>]) -> Result<Self, Error> {
                match self {
                    $(#[cfg(feature = $feature)] Self::$kind(data) => crate::contract::Fit::fitted(data, agent, barriers).map(Self::$kind),)*
                }
            }
        }

        impl Sides for AnyLive {
            fn sides_within(&self, region: &Box3, visit: &mut dyn FnMut([Vec2; 2])) {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.sides_within(region, visit),)* }
            }
        }

        /// Each method is that of [`LiveMap`].
        impl AnyLive {
            pub(crate) fn new(data: &AnyData) -> Self {
                match data { $(#[cfg(feature = $feature)] AnyData::$kind(data) => Self::$kind(LiveMap::new(data)),)* }
            }

            pub(crate) fn cleared(&self) -> Self {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => Self::$kind(live.cleared()),)* }
            }

            pub(crate) fn without_index(&self) -> Self {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => Self::$kind(live.without_index()),)* }
            }

            pub(crate) fn update(&mut self, changes: &Changes<PlacedObstacle>) {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.update(changes),)* }
            }

            #[inline]
            pub(crate) fn check(&self, setting: Setting, is_on_a_link: &dyn Fn(u8) -> bool) -> Result<(), Error> {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.check(setting, is_on_a_link),)* }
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
                    $(#[cfg(feature = $feature)] Self::$kind(live) => live.run(setting, &mut scratch.$module, job, work).await,)*
                }
            }

            pub(crate) fn meets(&self, cover: &Cover, spots: &[Spot], nodes: &[usize], radius: Option<f64>) -> bool {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.meets(cover, spots, nodes, radius),)* }
            }

            pub(crate) fn bounds_of(&self, cover: &Cover) -> Option<Box3> {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.bounds_of(cover),)* }
            }

            #[cfg(feature = "check-invariants")]
            pub(crate) fn check_invariants(&self, obstacles: &crate::contract::Obstacles) {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.check_invariants(obstacles),)* }
            }

            pub(crate) fn restricts_loads(&self) -> bool {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.restricts_loads(),)* }
            }

            pub(crate) fn lenient(&self, loaded: bool) -> Option<Self> {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.lenient(loaded).map(Self::$kind),)* }
            }

            pub(crate) fn restricted_edge(&self, scratch: &AnyScratch, loaded: bool) -> Option<RestrictedEdge> {
                match self { $(#[cfg(feature = $feature)] Self::$kind(live) => live.restricted_edge(&scratch.$module, loaded),)* }
            }
        }
    };
}

with_kinds!(enums);
