//! From crossings to the lines of a route, without the bends that save nothing.

use super::slide::Crossing;
use super::spread::Ground;
use crate::geometry::tolerance::{GRAZE, STRAIGHT};
use crate::geometry::{Caster, Profile, Spot};
use crate::navmesh::lift::follow_surface;
use crate::navmesh::weighted::{Bend, Line};

/// A bend goes if it saves no more than this share of the two lines that meet at it.
const TRIFLE: f64 = 1e-7;

#[derive(Clone, Copy)]
struct Priced {
    line: Line,
    /// Where the line before it ends.
    from: Spot,
    cost: f64,
    /// Whether it has been tried together with the line that is now before it.
    is_tried: bool,
}

#[derive(Default)]
pub(super) struct Puller {
    priced: Vec<Priced>,
    caster: Caster,
    profile: Profile,
    creases: Vec<(f64, f64)>,
}

impl Puller {
    /// Fills `lines` with the way by `crossings`, of which the first is at `start`. Gives its cost.
    pub(super) fn pull(
        &mut self,
        ground: Ground,
        crossings: &[Crossing],
        [start, goal]: [Spot; 2],
        lines: &mut Vec<Line>,
    ) -> f64 {
        let mut from = start;
        self.priced.clear();
        for (at, &Crossing { polygon, weight, .. }) in crossings.iter().enumerate() {
            let next = crossings.get(at + 1);
            let end = next.map_or(goal.plan, |next| next.spots(next.share)[0].plan);
            if end.distance(from.plan) > STRAIGHT || next.is_none() {
                let line = Line { polygons: [polygon; 2], weight, end, bend: Bend::End };
                line.cast(ground.view, from.plan, GRAZE, &mut self.caster);
                let (cost, to) = self.price(ground, from, &line);
                self.priced.push(Priced { line, from, cost, is_tried: false });
                from = to;
            }
        }
        while self.join_pairs(ground) {}
        lines.clear();
        lines.extend(self.priced.iter().map(|it| it.line));
        let last_step = ground.relief.cost(lines[lines.len() - 1].weight, from, goal);
        self.priced.iter().fold(last_step, |sum, it| sum + it.cost)
    }

    /// Says whether it joined any. A line is joined once in a pass, so a straight run of `n` takes
    /// `n log n` steps.
    fn join_pairs(&mut self, ground: Ground) -> bool {
        let (count, mut kept, mut is_new) = (self.priced.len(), 0, false);
        for at in 1..count {
            let (last, mut next) = (self.priced[kept], self.priced[at]);
            let joined =
                if is_new || next.is_tried { None } else { self.join(ground, &last, &next) };
            next.is_tried = !is_new;
            is_new = joined.is_some();
            kept += usize::from(!is_new);
            self.priced[kept] = joined.unwrap_or(next);
        }
        self.priced.truncate(kept + 1);
        kept + 1 < count
    }

    fn join(&mut self, ground: Ground, first: &Priced, second: &Priced) -> Option<Priced> {
        let line =
            Line { polygons: [first.line.polygons[0], second.line.polygons[1]], ..second.line };
        // Well within the tolerance of whoever checks the route later.
        let is_open = first.line.weight == line.weight
            && line.cast(ground.view, first.from.plan, GRAZE / 8.0, &mut self.caster);
        let cost = is_open.then(|| self.price(ground, first.from, &line).0)?;
        (cost <= (first.cost + second.cost) * (1.0 + TRIFLE)).then_some(Priced {
            line,
            cost,
            is_tried: false,
            ..*first
        })
    }

    /// The cost of a line that has just been cast, and where it ends.
    fn price(&mut self, ground: Ground, from: Spot, line: &Line) -> (f64, Spot) {
        let Self { caster, profile, creases, .. } = self;
        let end = ground.view.spot(line.polygons[1], line.end);
        profile.begin(from);
        follow_surface(ground.view, caster.pieces(), [from.plan, line.end], profile, creases);
        profile.end_at(end);
        (ground.relief.cost_along(line.weight, profile.points()), end)
    }
}
