//! Where the places along a ledge can land, and the runs of them that share a flight.

use std::ops::Range;

use wayfold::LinkKind;

use super::body::ROUNDING;
use super::flight::Flight;
use super::ledges::{Ledge, SAG};
use super::site::{Face, Line, Site};
use crate::convex;
use crate::order::{max, min};
use crate::plan::Vec2;
use crate::sort::sort_by;

/// The most that the far side of a gap slants, as a tangent: a little over 45°.
const MOST_SLANT: f64 = 1.05;
/// Two sides that slant less than this find the same jumps, so only one of them makes the link.
const PARALLEL: f64 = 0.05;
/// That is the side that faces this way, which few walls are square to.
const LEADING: Vec2 = Vec2([0.8, 0.6]);
/// How many far sides one place tries, if the best has no room or is out of its way.
const MOST_SIDES: usize = 3;
/// In insets: how much the width of a gap varies along one link, and how near to a link no place
/// tries its second best.
const GAP_PLAY: f64 = 2.0;
const NEAR_A_LINK: f64 = 3.0;

/// A stretch of a ledge, all of which can take one flight.
pub(super) struct Run {
    pub(super) flight: Flight,
    pub(super) along: [f64; 2],
    /// The middle height of the floor at each end of the flight.
    pub(super) heights: [f64; 2],
}

/// Where the agent stands before it leaves one place.
#[derive(Clone, Copy)]
struct Start {
    height: f64,
    /// How far out the true edge is there, and its height.
    edge: [f64; 2],
}

/// The edge of a floor that one place looks at across a gap.
#[derive(Clone, Copy)]
struct FarSide {
    place: usize,
    kind: LinkKind,
    /// How far out the agent has room beyond it.
    out: f64,
    height: f64,
    is_parallel: bool,
}

struct Finder<'a> {
    site: &'a Site<'a>,
    ledge: &'a Ledge,
    /// How far out the agent starts, which is behind the edge.
    start: f64,
    starts: Vec<Option<Start>>,
    /// The places that have a link, or are near one.
    is_served: Vec<bool>,
    /// The height at which each place's drop lands.
    landed: Vec<Option<f64>>,
    runs: Vec<Run>,
}

pub(super) fn find(site: &Site, ledge: &Ledge) -> Vec<Run> {
    let start = ledge.extent[0][1] - site.body.inset;
    let starts = starts(site, ledge, start);
    if starts.iter().all(Option::is_none) {
        return Vec::new();
    }
    let (is_served, landed) = (vec![false; site.count], vec![None; site.count]);
    let mut finder = Finder { site, ledge, start, starts, is_served, landed, runs: Vec::new() };
    if site.body.drop > 0.0 {
        finder.add_drops();
    }
    if site.body.jump > 0.0 {
        finder.is_served.fill(false);
        finder.add_jumps();
    }
    finder.runs
}

fn starts(site: &Site, ledge: &Ledge, out: f64) -> Vec<Option<Start>> {
    let (body, places) = (site.body, site.own_places());
    let play = min(body.step + 2.0 * SAG * body.height + body.inset, 0.9 * body.height);
    let line = |place| ledge.height(site.along(place));
    let footing = site.footing(out, &places, |place| line(place) + play);
    let start = |(place, height): (usize, Option<f64>)| {
        let height = height.filter(|&height| height >= line(place) - play)?;
        Some(Start { height, edge: [0.0, f64::NEG_INFINITY] })
    };
    let mut starts = Vec::from_iter(footing.into_iter().enumerate().map(start));
    if starts.iter().all(Option::is_none) {
        return starts;
    }
    // An outline's own heights are only those of voxels.
    for pair in ledge.outline.windows(2).filter(|pair| pair[1][0] > pair[0][0]) {
        let [out, slant] = line_through([pair[0], pair[1]].map(Vec2::of));
        let beside = site.places([pair[0][0], pair[1][0]], &places);
        site.floors_on([out - body.spacing / 2.0, slant], &beside, |place, height, steepness| {
            if let Some(start) = &mut starts[place]
                && (height - start.height).abs() <= body.step + 2.0 * body.inset * steepness
                && height > start.edge[1]
            {
                start.edge = [out + slant * site.along(place), height];
            }
        });
    }
    for start in starts.iter_mut().flatten().filter(|start| start.edge[1].is_infinite()) {
        start.edge[1] = start.height;
    }
    starts
}

fn line_through([Vec2(from), Vec2(to)]: [Vec2; 2]) -> Line {
    let slant = (to[1] - from[1]) / (to[0] - from[0]);
    [from[1] - slant * from[0], slant]
}

impl Finder<'_> {
    /// Straight down; or, where something is in the way of that, a little further out.
    fn add_drops(&mut self) {
        let (site, body, places) = (self.site, self.site.body, self.site.own_places());
        let nearest = self.ledge.extent[1][1] + body.inset;
        let mut is_trying = Vec::from_iter(self.starts.iter().map(Option::is_some));
        let mut out = nearest;
        while out <= nearest + body.furthest_out() && is_trying.contains(&true) {
            let edge = |place: usize| self.starts[place].map(|start| start.edge[1]);
            let ceiling = |at| edge(at).unwrap_or(self.ledge.height(site.along(at))) + body.step;
            let mut landings = site.footing(out, &places, ceiling);
            for (place, landing) in landings.iter_mut().enumerate() {
                let is_drop = |&height: &f64| self.kind_of(place, height) == Some(LinkKind::Drop);
                *landing = landing.filter(|height| is_trying[place] && is_drop(height));
            }
            self.add_runs(LinkKind::Drop, out, &landings, true);
            is_trying.iter_mut().zip(&self.is_served).for_each(|(it, served)| *it &= !served);
            if is_trying.contains(&true) {
                let is_over = self.over_something(out);
                is_trying.iter_mut().zip(is_over).for_each(|(it, is_over)| *it &= is_over);
            }
            out += body.inset;
        }
    }

    /// The places that would meet any triangle, if they fell as far as they may when this far out.
    fn over_something(&self, out: f64) -> Vec<bool> {
        let (site, body) = (self.site, self.site.body);
        let (mut found, slab) = (vec![false; site.count], [out - body.radius, out + body.radius]);
        let is_in_slab = |it: &&Face| it.extent[0][1] <= slab[1] && it.extent[1][1] >= slab[0];
        for face in site.faces.iter().filter(is_in_slab) {
            let mut part = face.corners.to_vec();
            convex::clip(&mut part, &|at| at[2] + body.drop - self.ledge.height(at[0]));
            convex::clip(&mut part, &|at| self.ledge.height(at[0]) - body.step - at[2]);
            convex::clip_axis(&mut part, 1, slab);
            if let Some([from, to]) = range(part.iter().map(|at| at[0])) {
                let near = site.places([from - body.radius, to + body.radius], &(0..site.count));
                found[near].fill(true);
            }
        }
        found
    }

    /// What takes the agent from the edge at `place` to a floor at `height`, if anything does.
    fn kind_of(&self, place: usize, height: f64) -> Option<LinkKind> {
        let (body, fall) = (self.site.body, self.starts[place]?.edge[1] - height);
        if fall.abs() <= body.step {
            return Some(LinkKind::Jump);
        }
        (0.0..=body.drop + ROUNDING).contains(&fall).then_some(LinkKind::Drop)
    }

    /// Across to the nearest floor at the ledge's own level, or else to the highest below it.
    fn add_jumps(&mut self) {
        let (site, body) = (self.site, self.site.body);
        let mut sides = Vec::new();
        site.floors().iter().for_each(|face| self.add_far_sides(face, &mut sides));
        let depth = |it: &FarSide| if it.kind == LinkKind::Jump { f64::MIN } else { -it.height };
        sort_by(&mut sides, |a, b| {
            let order = a.place.cmp(&b.place).then(depth(a).total_cmp(&depth(b)));
            let order = order.then(a.out.total_cmp(&b.out)).then(b.height.total_cmp(&a.height));
            order.then(a.is_parallel.cmp(&b.is_parallel))
        });
        sides.dedup_by(|a, b| (a.place, a.kind) == (b.place, b.kind) && a.out - b.out < 1e-6);
        for choice in 0..MOST_SIDES {
            let chosen = sides.chunk_by(|a, b| a.place == b.place).filter_map(|it| it.get(choice));
            let chosen = Vec::from_iter(chosen.filter(|side| !self.is_served[side.place]));
            let mut rest = &chosen[..];
            while let Some(first) = rest.first() {
                let mut outs = [first.out; 2];
                let goes_on = |pair: &&[&FarSide]| {
                    let wider = [min(outs[0], pair[1].out), max(outs[1], pair[1].out)];
                    let goes_on = (pair[0].place + 1, pair[0].kind)
                        == (pair[1].place, pair[1].kind)
                        && wider[1] - wider[0] <= GAP_PLAY * body.inset;
                    outs = if goes_on { wider } else { outs };
                    goes_on
                };
                let group;
                (group, rest) = rest.split_at(1 + rest.windows(2).take_while(goes_on).count());
                self.add_jump(group, outs[1]);
            }
        }
    }

    /// `sides` are of one kind, and of places in a row.
    fn add_jump(&mut self, sides: &[&FarSide], out: f64) {
        let (site, first) = (self.site, sides[0]);
        let play = site.body.step + site.body.inset;
        let height = |place: usize| sides[place - first.place].height;
        let places = first.place..first.place + sides.len();
        let mut landings = site.footing(out, &places, |place| height(place) + play);
        for place in places {
            landings[place] = landings[place].filter(|&it| it >= height(place) - play);
        }
        let is_mutual = first.kind == LinkKind::Jump && sides.iter().all(|side| side.is_parallel);
        // Where both sides nearly face neither way, both make it.
        let leads = self.ledge.outward.dot(LEADING) > -2.0 * PARALLEL;
        self.add_runs(first.kind, out, &landings, leads || !is_mutual);
    }

    fn add_far_sides(&self, face: &Face, found: &mut Vec<FarSide>) {
        let (site, body) = (self.site, self.site.body);
        if face.extent[0][1] > self.ledge.extent[1][1] + body.jump + ROUNDING {
            return;
        }
        for side in (0..3).filter(|side| face.inner_sides >> side & 1 == 0) {
            let [mut from, mut to, apex] = [0, 1, 2].map(|by| face.corners[(side + by) % 3]);
            if from[0] > to[0] {
                (from, to) = (to, from);
            }
            let line @ [out, slant] = line_through([from, to].map(Vec2::of));
            if !(slant.abs() <= MOST_SLANT && apex[1] > out + slant * apex[0]) {
                continue;
            }
            let height = |place: usize| {
                from[2] + (to[2] - from[2]) * (site.along(place) - from[0]) / (to[0] - from[0])
            };
            let far_side = |place: usize| {
                let (edge, height) = (out + slant * site.along(place), height(place));
                let gap = edge - self.starts[place]?.edge[0];
                let is_new = self.landed[place].is_none_or(|it| (it - height).abs() > body.step);
                (gap > ROUNDING && gap <= body.jump + ROUNDING && is_new).then_some(FarSide {
                    place,
                    kind: self.kind_of(place, height)?,
                    out: edge + body.inset * (1.0 + slant * slant).sqrt(),
                    height,
                    is_parallel: slant.abs() < PARALLEL,
                })
            };
            let places = site.places([from[0], to[0]], &site.own_places());
            let seen = Vec::from_iter(places.clone().filter_map(far_side));
            if !seen.is_empty() {
                let is_buried = self.has_floor_before(line, &places, height);
                found.extend(seen.into_iter().filter(|side| !is_buried[side.place]));
            }
        }
    }

    /// The places at which the floor goes on in front of an edge, which is then no side of a gap.
    fn has_floor_before(
        &self,
        [out, slant]: Line,
        places: &Range<usize>,
        height: impl Fn(usize) -> f64,
    ) -> Vec<bool> {
        let (body, mut found) = (self.site.body, vec![false; self.site.count]);
        self.site.floors_on([out - body.spacing, slant], places, |place, floor, _| {
            found[place] |= (floor - height(place)).abs() <= body.step;
        });
        found
    }

    /// Serves the places that have a landing and a clear flight to it. Their runs are kept only if they
    /// `are_own`.
    fn add_runs(&mut self, kind: LinkKind, out: f64, landings: &[Option<f64>], are_own: bool) {
        let (site, body) = (self.site, self.site.body);
        let mut next = 0;
        while let Some(first) = (next..site.count).find(|&place| landings[place].is_some()) {
            let (flight, places) = self.shared_flight(kind, out, landings, first);
            next = places.end;
            let along = [site.along(first) - body.radius, site.along(next - 1) + body.radius];
            let mut is_clear = vec![true; site.count];
            for [from, to] in flight.blocked(site, body.size(), along) {
                is_clear[site.places([from - body.radius, to + body.radius], &places)].fill(false);
            }
            let places = Vec::from_iter(places);
            for run in places.split(|&place| !is_clear[place]).filter(|run| run.len() > 1) {
                let along @ [from, to] = [run[0], run[run.len() - 1]].map(|at| site.along(at));
                let near = NEAR_A_LINK * body.inset;
                self.is_served[site.places([from - near, to + near], &(0..site.count))].fill(true);
                let starts = run.iter().filter_map(|&place| Some(self.starts[place]?.height));
                let ranges = [range(starts), range(run.iter().filter_map(|&at| landings[at]))];
                let heights = ranges.map(|it| it.map_or(0.0, |[low, high]| low.midpoint(high)));
                self.runs.extend(are_own.then_some(Run { flight, along, heights }));
                if kind == LinkKind::Drop {
                    run.iter().for_each(|&place| self.landed[place] = landings[place]);
                }
            }
        }
    }

    /// The flight of as many places from `first` on as have floors that are even enough to share one.
    fn shared_flight(
        &self,
        kind: LinkKind,
        out: f64,
        landings: &[Option<f64>],
        first: usize,
    ) -> (Flight, Range<usize>) {
        let (body, tilt) = (self.site.body, self.ledge.tilt);
        let most = [body.unevenness, body.unevenness, 0.75 * body.step, f64::INFINITY];
        let (mut ranges, mut end) = ([[f64::INFINITY, f64::NEG_INFINITY]; 4], first);
        while let Some((start, landing)) = self.starts[end].zip(landings[end]) {
            let (top, rise) = (max(start.height, start.edge[1]), tilt * self.site.along(end));
            let values = [start.height, landing, top - rise, max(top, landing) - rise];
            let wider = [0, 1, 2, 3]
                .map(|at| [min(ranges[at][0], values[at]), max(ranges[at][1], values[at])]);
            if wider.iter().zip(most).any(|([low, high], most)| high - low > most) {
                break;
            }
            (ranges, end) = (wider, end + 1);
        }
        let (ends, level) = ([self.start, out], [ranges[2][0], ranges[3][1]]);
        (Flight { kind, ends, tilt, level, landing: ranges[1] }, first..end)
    }
}

/// The least and the greatest.
fn range(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|it| [it; 2]).reduce(|a, b| [min(a[0], b[0]), max(a[1], b[1])])
}
