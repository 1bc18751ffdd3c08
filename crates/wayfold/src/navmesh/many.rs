//! Searching a navmesh for many targets at once, and through links.

use super::index::Study;
use super::planner::{MeshPlanner, Scratch, is_plain};
use super::search::{Leg, Outcome};
use super::weighted::{Field, Spread};
use super::{Location, MeshView};
use crate::Algorithm;
use crate::base::work::{Exhausted, Work};
use crate::contract::{LinkSearch, MultiSearch, Ports, Sieve, TargetSet};

impl MultiSearch for MeshPlanner<'_> {
    fn prefers_pairs(&self) -> bool {
        self.labels().is_some()
    }

    fn aim(&mut self, targets: &[Option<Location>]) {
        let (goals, scale) = self.expected;
        self.exact &= self.spreads_exactly();
        if self.heeds_relief() {
            return self
                .scratch
                .relief
                .get_or_insert_default()
                .spread
                .aim(self.view, targets, scale);
        }
        let only_goal = targets.first().copied().flatten().filter(|_| goals == 1);
        self.guided_to.take_if(|&mut goal| only_goal.is_none_or(|it| it.spot != goal));
        self.scratch.spread.aim(self.view, targets, goals, scale);
    }

    fn turn_round(&mut self) -> bool {
        !self.heeds_relief() || self.query.ascent_cost == 0.0
    }

    fn add_spread(&mut self, from: Location, target: usize, to: Location) -> bool {
        self.add_found(from, target, to)
    }

    fn seed(&mut self, at: Location, cost: f64, tag: u32, target_set: &mut TargetSet) {
        if self.heeds_relief() {
            let (ground, relief) = (self.ground(), self.scratch.relief.get_or_insert_default());
            return relief.spread.seed(ground, at, (cost, tag), target_set);
        }
        let (spread, mut field) = self.field(target_set);
        spread.seed(&mut field, at, cost, tag);
    }

    fn spread(
        &mut self,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        let recorded = work.steps().len();
        let outcome = if self.heeds_relief() {
            let ground = self.ground();
            self.scratch.relief.get_or_insert_default().spread.advance(ground, target_set, work)
        } else {
            let (spread, mut field) = self.field(target_set);
            spread.advance(&mut field, work)
        };
        self.name_steps(recorded, work);
        outcome
    }
}

impl LinkSearch for MeshPlanner<'_> {
    fn spreads_exactly(&self) -> bool {
        self.rates.is_uniform() && !self.heeds_relief()
    }

    fn expect(&mut self, goals: usize, scale: f64) {
        self.expected = (goals, scale);
    }

    fn add_found(&mut self, start: Location, target: usize, goal: Location) -> bool {
        if self.heeds_relief() {
            let cost = self.trace_relief(start.spot, target);
            return cost.inspect(|&cost| self.add_relief(Leg { start, goal }, cost)).is_some();
        }
        let Scratch { spread, lines, .. } = self.scratch;
        let can = self.query.algorithm != Algorithm::Funnel
            && spread.trace(self.view, target, lines) == start.spot.plan;
        if can {
            self.add_traced(Leg { start, goal }, false);
        }
        can
    }

    fn mark(&mut self) -> bool {
        self.marked = (self.scratch.lifter.mark(), self.cost, self.exact);
        true
    }

    fn rewind(&mut self) {
        self.scratch.lifter.rewind(self.marked.0);
        (_, self.cost, self.exact) = self.marked;
    }

    fn sifts(&self) -> bool {
        self.labels().is_some() && !self.heeds_relief()
    }

    fn study(&mut self, ports: &Ports) -> bool {
        let Some(labels) = self.labels() else { return false };
        let (study, index) = (Study::of(ports, labels), &mut self.scratch.index);
        let is_unfinished = study.advance(labels, self.view.navmesh.view(), &mut index.guide);
        index.study = Some(study);
        is_unfinished
    }

    fn sift(
        &mut self,
        ends: [Location; 2],
        sieve: &mut Sieve,
        work: &mut Work,
    ) -> Result<bool, Exhausted> {
        self.guided_to = None;
        let (view, labels, index) = (self.view, self.labels(), &mut self.scratch.index);
        let Some((labels, table)) = labels.zip(Study::table(&index.study)) else {
            return Ok(false);
        };
        let mut guide = labels.guide(&view.navmesh.mesh, &mut index.guide);
        let bare_ends = ends.map(|end| view.uncut_location(end));
        work.spend(index.sifter.sift((table, &mut guide), bare_ends, self.rates.least, sieve))?;
        Ok(true)
    }

    fn narrow(&mut self, goal: Location, sieve: &mut Sieve) -> u64 {
        let (labels, index) = (self.labels(), &mut self.scratch.index);
        let Some((labels, table)) = labels.zip(Study::table(&index.study)) else { return 0 };
        let mut guide = labels.guide(&self.view.navmesh.mesh, &mut index.guide);
        self.guided_to = Some(goal.spot);
        index.sifter.narrow((table, &mut guide), sieve)
    }

    fn add_bare_leg(
        &mut self,
        number: usize,
        [start, goal]: [Location; 2],
        work: &mut Work,
    ) -> bool {
        let labels = self.labels();
        let (leg, Scratch { index, waypoints, .. }) = (Leg { start, goal }, &mut *self.scratch);
        let Some((labels, table)) = labels.zip(Study::table(&index.study)) else { return false };
        let outcome = match index.sifter.gates(table, number, leg) {
            Some(gates) => {
                let bare = (&self.view.navmesh.mesh, leg);
                Some(labels.search_between(bare, gates, &mut index.labels, waypoints))
            }
            None => self.look_up(leg, work),
        };
        outcome == Some(Outcome::Found)
            && ((self.view.cuts.is_none() && is_plain(self.rates)) || self.is_clear(leg, true))
            && self.lift(leg, Outcome::Found).is_some()
    }
}

impl MeshPlanner<'_> {
    fn field<'b>(&'b mut self, target_set: &'b mut TargetSet) -> (&'b mut Spread, Field<'b>) {
        let labels = self.labels().filter(|_| self.guided_to.is_some());
        let (view, Scratch { spread, index, .. }): (MeshView, _) = (self.view, &mut *self.scratch);
        let guide = labels.map(|labels| labels.guide(&view.navmesh.mesh, &mut index.guide));
        (spread, Field { view, rates: self.rates, guide, links: self.links, tail: &[], target_set })
    }
}
