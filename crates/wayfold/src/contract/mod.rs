//! The small traits that a kind of map fulfils, and what they pass. Nothing here knows who fulfils them.

#[cfg(feature = "any-agent")]
mod fit;
mod kind;
mod links;
mod planner;
mod surface;
mod targets;

#[cfg(feature = "any-agent")]
pub(crate) use fit::Fit;
pub(crate) use kind::{
    Cover, Docking, LiveMap, MapData, Obstacles, PlacedObstacle, Setting, Sides, lines,
    needs_a_solid,
};
pub(crate) use links::{LinkEnds, LinkSearch, PortNotes, Ports, Sieve};
pub(crate) use planner::{
    ClosestSearch, DOCKING, Job, LegEnd, LegSearch, Locator, MultiSearch, Planner,
};
pub(crate) use surface::{Ball, Draw, Reach, Scratch, SurfacePoint, Walkable};
pub(crate) use targets::{Hop, TargetSet};
