//! What a [`Reason`] says to people.

use std::fmt;

use super::{
    Blocked, Cause, Crowded, Deadlock, Disconnected, ExcludedArea, OffMap, Reason, RestrictedEdge,
    TooSteep,
};
use crate::base::features::{HAS_ANY_AGENT, IS_BARE};
use crate::model::query::Role;
use crate::{Limit, Point};

/// The most ids that a sentence names.
const NAMED: usize = 8;

impl Reason {
    /// The sentence, with the place that is off the map called `role`.
    pub(crate) fn about(&self, role: Role) -> String {
        match self {
            Self::StartOffMap(off) | Self::GoalOffMap(off) => {
                fmt::from_fn(|f| off.describe(role, f)).to_string()
            }
            _ => self.to_string(),
        }
    }

    fn describe_misfit(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(point) = self.point().filter(|_| HAS_ANY_AGENT) else { return Ok(()) };
        match self {
            Self::TooNarrow(it) => write!(f, "it is too narrow for a radius of {} m", it.radius),
            Self::TooLow(it) => write!(f, "it has only {} m of headroom", Rounded(it.headroom)),
            Self::TooSteep(TooSteep { limit: Limit::Step(rise), .. }) => {
                write!(f, "it has a step of {} m", Rounded(*rise))
            }
            Self::TooSteep(it) => write!(f, "it slopes by {}°", Rounded(it.limit.value())),
            _ => Ok(()),
        }?;
        write!(f, " at {}", Position(point))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let target = self.stop().map_or(Role::Goal, Role::Stop);
        match self {
            Self::StartOffMap(off) => off.describe(Role::Start, f),
            Self::GoalOffMap(off) => off.describe(target, f),
            Self::Disconnected(islands) => islands.describe(target, f),
            Self::Blocked(_) | Self::Deadlock(_) | Self::Crowded(_) if IS_BARE => {
                f.write_str(self.code())
            }
            Self::Blocked(Blocked { obstacles, .. }) => {
                write!(f, "the way to {target} is blocked by {}", Names(obstacles))
            }
            Self::Deadlock(Deadlock { agents, point, node, plight, .. }) => {
                write!(f, "the vehicles {} {plight} at {}", Names(agents), Position(*point))?;
                node.iter().try_for_each(|node| write!(f, ", by the node {node:?}"))
            }
            Self::Crowded(Crowded { agents, link, point }) => {
                write!(f, "it is held up at {}", Position(*point))?;
                match link {
                    Some(link) => write!(f, ", as the link {link:?} is full"),
                    None if agents.is_empty() => Ok(()),
                    None => write!(f, " by {}", Names(agents)),
                }
            }
            Self::TooNarrow(_) | Self::TooLow(_) | Self::TooSteep(_) => {
                write!(f, "there is a way to {target}, but ")?;
                self.describe_misfit(f)
            }
            Self::Budget(over) => {
                write!(f, "the budget of {} search steps ran out before {target}", over.budget)
            }
        }
    }
}

impl OffMap {
    fn describe(&self, role: Role, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{role} is {} m off the map: {} m to the side of and {} m {} the nearest walkable \
             point, {}",
            Rounded(self.distance),
            Rounded(self.aside),
            Rounded(self.rise.abs()),
            if self.rise < 0.0 { "below" } else { "above" },
            Position(self.nearest),
        )?;
        if !self.areas.is_empty() {
            write!(f, "; the ground there is {}, which is excluded", Areas(&self.areas))?;
        }
        Ok(())
    }
}

impl Disconnected {
    fn describe(&self, role: Role, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.areas.is_empty() {
            let (way, areas) = (
                if self.cause == Some(Cause::NoWayOn) { "on from" } else { "to" },
                Areas(&self.areas),
            );
            return write!(
                f,
                "every way {way} {role} crosses an excluded area; there is one through {areas}"
            );
        }
        match &self.cause {
            Some(Cause::Excluded) => {
                return write!(f, "every way to {role} crosses an excluded area");
            }
            Some(Cause::NoWayOn) => {
                return write!(f, "{role} can be reached, but no way leads on from it");
            }
            Some(Cause::Network(words)) => {
                let [from, to, fault] = &**words;
                return write!(f, "no way leads from {from} to {role}, {to}: {fault}");
            }
            Some(Cause::Load(edge)) => {
                let RestrictedEdge { from, to, loaded } = &**edge;
                let vehicle = if *loaded { "a loaded" } else { "an unloaded" };
                return write!(
                    f,
                    "load restrictions bar every way to {role}: {vehicle} vehicle may not take \
                     the edge from {from:?} to {to:?}"
                );
            }
            None => {}
        }
        write!(
            f,
            "the start is on island {} and {role} is on island {}, and no way leads there",
            self.from_island, self.to_island
        )?;
        match self.gap {
            Some(gap) if gap.distance == 0.0 => {
                write!(f, "; they touch at {} but are not joined", Position(gap.from))
            }
            Some(gap) => write!(
                f,
                "; they come closest, {} m apart, between {} and {}",
                Rounded(gap.distance),
                Position(gap.from),
                Position(gap.to)
            ),
            None => Ok(()),
        }
    }
}

/// The first few of some ids.
struct Names<'a>(&'a [String]);

impl fmt::Display for Names<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, id) in self.0.iter().enumerate().take(NAMED) {
            write!(f, "{}{id:?}", if at == 0 { "" } else { ", " })?;
        }
        match self.0.len().saturating_sub(NAMED) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}

/// Areas by number, and by name if they have one.
struct Areas<'a>(&'a [ExcludedArea]);

impl fmt::Display for Areas<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, ExcludedArea { area, name }) in self.0.iter().enumerate() {
            write!(f, "{}area {area}", if at == 0 { "" } else { " and " })?;
            if !name.is_empty() {
                write!(f, " ({name:?})")?;
            }
        }
        Ok(())
    }
}

/// A length to the millimetre, without trailing zeros.
struct Rounded(f64);

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 1000.0).round() / 1000.0 + 0.0)
    }
}

/// A point as messages show it.
pub(crate) struct Position(pub(crate) Point);

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.0.map(Rounded);
        write!(f, "({x}, {y}, {z})")
    }
}
