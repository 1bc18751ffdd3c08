//! The targets that navmesh routes, the index and repair are held to.

use super::cases::Case::{self, Arena, Aurora, IronHarvest, Islands, Laya};
use super::engines::Kind::{self, Detour, Polyanya, WayfoldIndexed, WayfoldOnline, WayfoldSmall};
use super::engines::{IndexBuild, SMALL_BUDGET};
use super::race::Outcome;
use super::repair::Growth;
use crate::table::{bytes, duration, times};
use crate::targets::Goal::{AtLeast, AtMost};
use crate::targets::Target;

/// What one of our rows measured, beside one peer.
struct Duel<'a> {
    outcome: Option<&'a Outcome>,
    ours: Kind,
    peer: Kind,
}

/// Every target, with this run's figure where it has one.
pub fn targets(outcomes: &[Outcome], growth: Option<Growth>) -> Vec<Target> {
    let duel = |case: Case, ours, peer| Duel {
        outcome: outcomes.iter().find(|outcome| outcome.case == case),
        ours,
        peer,
    };
    let indexed = |case| duel(case, WayfoldIndexed, Detour);
    let online = |case, peer| duel(case, WayfoldOnline, peer);
    let repair = |name, most, measured| Target {
        name,
        goal: AtMost(most),
        measured,
        is_sound: true,
        show: times,
    };
    vec![
        indexed(Aurora).mean("aurora, indexed: speed over Detour's, the aim", 10.0),
        indexed(Aurora).mean("aurora, indexed: speed over Detour's, the floor", 6.0),
        indexed(Aurora).p99("aurora, indexed: p99, better than Detour's", 10.0),
        indexed(Aurora).index_time("aurora's index: build time (target for two cores)", 10.0),
        indexed(Aurora).index_size("aurora's index: size", 80e6),
        duel(Aurora, WayfoldSmall, Detour)
            .index_size("aurora's index: size under a budget", SMALL_BUDGET as f64),
        indexed(IronHarvest).mean("Iron Harvest, indexed: speed over Detour's", 15.0),
        indexed(Laya).mean("laya.obj, indexed: speed over Detour's", 3.0),
        online(Aurora, Polyanya).mean("aurora, no index: speed over the polyanya crate's", 2.0),
        indexed(Arena).mean("arena, indexed: speed over Detour's", 1.5),
        online(Islands, Detour).mean("aurora, goal on another island: speed over Detour's", 500.0),
        repair("repair of ten times the triangles: time", 15.0, growth.map(|growth| growth.time)),
        repair("repair of ten times the triangles: heap", 12.0, growth.map(|growth| growth.heap)),
    ]
}

impl Duel<'_> {
    fn mean(&self, name: &'static str, least: f64) -> Target {
        let speedup = self.outcome.and_then(|outcome| outcome.speedup(self.ours, self.peer));
        let measured = speedup.map(|speedup| speedup.mean);
        Target { name, goal: AtLeast(least), measured, is_sound: self.is_sound(), show: times }
    }

    fn p99(&self, name: &'static str, least: f64) -> Target {
        let speedup = self.outcome.and_then(|outcome| outcome.speedup(self.ours, self.peer));
        Target { measured: speedup.map(|speedup| speedup.p99), ..self.mean(name, least) }
    }

    fn index_size(&self, name: &'static str, most: f64) -> Target {
        let measured = self.index().map(|index| index.info.bytes as f64);
        Target { name, goal: AtMost(most), measured, is_sound: self.is_sound(), show: bytes }
    }

    fn index_time(&self, name: &'static str, most: f64) -> Target {
        let measured = self.index().map(|index| index.seconds);
        Target { measured, show: duration, ..self.index_size(name, most) }
    }

    fn index(&self) -> Option<IndexBuild> {
        self.outcome?.index(self.ours)
    }

    fn is_sound(&self) -> bool {
        self.outcome.is_some_and(|outcome| outcome.is_flawless(self.ours))
    }
}
