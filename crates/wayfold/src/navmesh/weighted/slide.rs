//! Moving a route's crossings along their borders to where it costs least.
//!
//! Each round tries every crossing a step to either side, all at once, by dynamic programming. So
//! the two crossings of a thin strip move together, which one at a time they would not.

use super::{Bend, Line};
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Caster, Vec2, orient};
use crate::navmesh::MeshView;
use crate::navmesh::mesh::EdgeId;

/// The first step and the last, as shares of the length between two bends that cannot move.
const FIRST_STEP: f64 = 1.0 / 32.0;
const LAST_STEP: f64 = 1e-5;
const MAX_ROUNDS: usize = 100;
/// Well within the tolerance of whoever checks the route later.
const TOLERANCE: f64 = GRAZE / 8.0;

/// A place for the end of a line, and the cheapest way to it.
#[derive(Clone, Copy)]
struct Choice {
    end: Vec2,
    bend: Bend,
    /// Its border, unless it is at a vertex. The route must cross that from left to right.
    border: Option<[Vec2; 2]>,
    cost: f64,
    before: usize,
}

#[derive(Default)]
pub(in crate::navmesh) struct Slider {
    table: Vec<[Choice; 3]>,
    steps: Vec<f64>,
    moved: Vec<Line>,
    unmoved: Vec<Line>,
}

impl Slider {
    /// Improves the route that runs from `start` along `lines`.
    pub(in crate::navmesh) fn slide(
        &mut self,
        view: MeshView,
        start: Vec2,
        lines: &mut Vec<Line>,
        caster: &mut Caster,
    ) {
        straighten(view, start, lines, caster);
        for at in 1..lines.len() {
            if let Bend::Vertex(edge) = lines[at - 1].bend
                && let Some(border) = border_at(view, edge, from(start, lines, at - 1), &lines[at])
            {
                cross_at(view, border, &mut lines[at - 1..]);
            }
        }
        // A bend that the moves have made needless may have held others back.
        for _ in 0..2 {
            let (mut from, count) = (start, lines.len());
            for run in lines.split_inclusive_mut(|line| !is_crossing(line)) {
                if run.len() > 1 {
                    self.slide_run(view, from, run, caster);
                }
                from = run[run.len() - 1].end;
            }
            straighten(view, start, lines, caster);
            if lines.len() == count {
                break;
            }
        }
    }

    /// Walls seldom get in the way, so they are looked for round by round only if one has.
    fn slide_run(&mut self, view: MeshView, start: Vec2, run: &mut [Line], caster: &mut Caster) {
        self.unmoved.clear();
        self.unmoved.extend_from_slice(run);
        self.descend(view, start, run, None);
        if !(0..run.len()).all(|at| is_sound(view, start, [&self.unmoved, run], at, caster)) {
            run.copy_from_slice(&self.unmoved);
            self.descend(view, start, run, Some(caster));
        }
    }

    fn descend(
        &mut self,
        view: MeshView,
        start: Vec2,
        run: &mut [Line],
        mut caster: Option<&mut Caster>,
    ) {
        let length: f64 = (0..run.len()).map(|at| from(start, run, at).distance(run[at].end)).sum();
        self.steps.clear();
        self.steps.resize(run.len(), FIRST_STEP * length);
        for _ in 0..MAX_ROUNDS {
            if self.steps[..run.len() - 1].iter().all(|&step| step <= LAST_STEP * length) {
                break;
            }
            self.move_best(view, start, run);
            let mut is_blocked = false;
            for at in 0..run.len() {
                let lines = [&*run, &self.moved];
                if caster.as_mut().is_some_and(|caster| !is_sound(view, start, lines, at, caster)) {
                    is_blocked = true;
                    self.steps[at.saturating_sub(1)..=at].iter_mut().for_each(|step| *step /= 4.0);
                }
            }
            if run.iter().zip(&self.moved).all(|(old, new)| old.end == new.end) {
                self.steps.iter_mut().for_each(|step| *step /= 4.0);
            } else if !is_blocked {
                run.copy_from_slice(&self.moved);
            }
        }
    }

    /// Fills `moved` with the cheapest run whose crossings have each stayed, or moved by their step.
    fn move_best(&mut self, view: MeshView, start: Vec2, run: &[Line]) {
        let still = |end, bend| Choice { end, bend, border: None, cost: 0.0, before: 0 };
        self.table.clear();
        self.table.push([still(start, Bend::End); 3]);
        for (line, &step) in run.iter().zip(&self.steps) {
            let before = self.table[self.table.len() - 1];
            self.table.push([0.0, -step, step].map(|step| {
                let mut choice = match line.bend {
                    Bend::Border(edge) => along(view, edge, line.end, step),
                    bend => still(line.end, bend),
                };
                choice.cost = f64::INFINITY;
                for (at, from) in before.iter().enumerate() {
                    let cost = from.cost + line.weight * from.end.distance(choice.end);
                    let is_as_it_was = at == 0 && step == 0.0;
                    if cost < choice.cost * (1.0 - 1e-14) && (is_as_it_was || faces(from, &choice))
                    {
                        (choice.cost, choice.before) = (cost, at);
                    }
                }
                choice
            }));
        }
        self.moved.clear();
        self.moved.extend_from_slice(run);
        let mut picked = 0;
        for at in (0..run.len()).rev() {
            let Choice { end, bend, before, .. } = self.table[at + 1][picked];
            if let (Bend::Border(edge), true) = (bend, end != run[at].end) {
                cross_at(view, edge, &mut self.moved[at..]);
            }
            (self.moved[at].end, self.moved[at].bend, picked) = (end, bend, before);
        }
    }
}

/// Makes the first of `lines` lead to the second across `border`.
fn cross_at(view: MeshView, border: EdgeId, lines: &mut [Line]) {
    let edge = view.mesh.edge(border);
    (lines[0].bend, lines[0].polygons[1]) = (Bend::Border(border), edge.polygon);
    lines[1].polygons[0] = edge.neighbour().unwrap_or(edge.polygon);
}

fn is_crossing(line: &Line) -> bool {
    matches!(line.bend, Bend::Border(_))
}

fn from(start: Vec2, lines: &[Line], at: usize) -> Vec2 {
    at.checked_sub(1).map_or(start, |before| lines[before].end)
}

/// Whether the line `at` is as it was, or still keeps to its ground.
fn is_sound(
    view: MeshView,
    start: Vec2,
    lines: [&[Line]; 2],
    at: usize,
    caster: &mut Caster,
) -> bool {
    let [old, new] = lines.map(|lines| [from(start, lines, at), lines[at].end]);
    old == new || lines[1][at].cast(view, new[0], TOLERANCE, caster)
}

/// Whether a line leaves one border and meets the next on the proper side of each.
#[inline]
fn faces(from: &Choice, to: &Choice) -> bool {
    let depth = |[a, b]: [Vec2; 2], point: Vec2| {
        let side = (b - a).cross(point - a);
        side * side.abs() / (b - a).length_squared()
    };
    from.border.is_none_or(|border| depth(border, to.end) <= TOLERANCE * TOLERANCE)
        && to.border.is_none_or(|border| depth(border, from.end) >= -TOLERANCE * TOLERANCE)
}

/// The place `step` further along a border from `point`, past its vertices while the same two costs meet.
#[inline]
fn along(view: MeshView, mut edge: EdgeId, mut point: Vec2, mut step: f64) -> Choice {
    loop {
        let [a, b] = view.mesh.ends(edge);
        let vertex = if step > 0.0 { b } else { a };
        let room = if step == 0.0 { 1.0 } else { point.distance(vertex) };
        if step.abs() < room {
            let end = point.lerp(vertex, step.abs() / room);
            let border = (end != a && end != b).then_some([a, b]);
            return Choice { end, bend: Bend::Border(edge), border, cost: 0.0, before: 0 };
        }
        let beyond = view.mesh.edge(edge).neighbour().map_or(f64::NAN, |it| view.weight(it));
        let first = if step > 0.0 { view.mesh.next(edge) } else { view.mesh.previous(edge) };
        (point, (edge, step)) = match border_from(view, first, step > 0.0, beyond) {
            Some(next) => (vertex, (next, step - room.copysign(step))),
            None => (vertex, (edge, 0.0)),
        };
    }
}

/// Turns round a vertex, from an edge that starts there or else ends there, to where the ground
/// changes. Gives the edge on this side, if a metre beyond costs `beyond`.
fn border_from(view: MeshView, first: EdgeId, starts_there: bool, beyond: f64) -> Option<EdgeId> {
    let (mesh, own, mut edge) = (view.mesh, view.weight(view.mesh.seat(first).1), first);
    loop {
        let (twin, polygon) = mesh.edge(edge).twin().zip(mesh.edge(edge).neighbour())?;
        if view.weight(polygon) != own {
            return (view.weight(polygon) == beyond).then_some(edge);
        }
        edge = Some(if starts_there { mesh.next(twin) } else { mesh.previous(twin) })
            .filter(|&next| next != first)?;
    }
}

/// The border at the origin of `edge` that a route from `from` crosses, to go on by `next`. Which edge
/// round that vertex it came by may depend on the search, so that has no say.
fn border_at(view: MeshView, edge: EdgeId, from: Vec2, next: &Line) -> Option<EdgeId> {
    let (mesh, own) = (view.mesh, view.weight(view.mesh.seat(edge).1));
    let is_border = |&side: &EdgeId| {
        let edge = mesh.edge(side);
        view.weight(edge.polygon) == own
            && edge.neighbour().is_some_and(|it| view.weight(it) == next.weight)
    };
    let merit = |side: EdgeId| {
        let [a, b] = mesh.ends(side);
        let depth = |point: Vec2| (b - a).unit().cross(point - a);
        (depth(from).min(-depth(next.end)), a.x + b.x, a.y + b.y)
    };
    let sides = view.open_fan(edge).flat_map(|spoke| [spoke, mesh.previous(spoke)]);
    let borders = sides.filter(|side| own != next.weight && is_border(side));
    let best = borders.reduce(|best, side| if merit(side) > merit(best) { side } else { best });
    best.filter(|&side| merit(side).0 >= -TOLERANCE)
}

/// Drops each bend between two lines of one cost that the route can do without. One between two
/// vertices is taut already.
fn straighten(view: MeshView, start: Vec2, lines: &mut Vec<Line>, caster: &mut Caster) {
    let (mut from, mut follows_crossing) = (start, false);
    lines.dedup_by(|next, line| {
        let joined = Line { polygons: [line.polygons[0], next.polygons[1]], ..*next };
        let is_in_doubt = follows_crossing
            || is_crossing(line)
            || is_crossing(next)
            || orient(from, line.end, next.end) == 0.0;
        let is_needless =
            next.weight == line.weight && is_in_doubt && joined.cast(view, from, TOLERANCE, caster);
        if is_needless {
            *line = joined;
        } else {
            (from, follows_crossing) = (line.end, is_crossing(line));
        }
        is_needless
    });
}
