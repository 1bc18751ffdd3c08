//! How far a straight line gets across convex faces.
//!
//! The line goes from face to face through any open side that it comes within a tolerance of. So
//! it can run along a wall, and graze a corner, whatever the rounding; but no tolerance takes it
//! through a wall, or through a point where two faces only touch.

use rustc_hash::FxHashSet;

use super::Vec2;

/// Convex faces, such as polygons or cells, that know their neighbours.
pub(crate) trait Faces {
    /// Calls `visit` with each side of `face`, anticlockwise, and the face that it leads to.
    fn sides(&self, face: u32, visit: impl FnMut([Vec2; 2], Option<u32>));
}

/// The part of a line that is in one face, in shares of the line's length.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub(crate) face: u32,
    pub(crate) enters: f64,
    pub(crate) leaves: f64,
}

#[derive(Clone, Copy)]
struct Step {
    face: u32,
    previous: usize,
    /// In metres along the line.
    enters: f64,
}

/// The place where the line got furthest before a wall.
#[derive(Clone, Copy)]
struct Stop {
    along: f64,
    /// How squarely the wall faces the line, from 0 to 1.
    facing: f64,
    normal: Vec2,
    step: usize,
}

#[derive(Default)]
pub(crate) struct Caster {
    reached: FxHashSet<u32>,
    steps: Vec<Step>,
    waiting: Vec<usize>,
    pieces: Vec<Piece>,
}

impl Caster {
    /// The pieces of the last line, as far as it got. There is at least one.
    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(crate) fn last(&self) -> Piece {
        self.pieces[self.pieces.len() - 1]
    }

    /// Follows `line` from `start`, which holds its first end. Gives the normal of the wall that
    /// stops it, if one does.
    #[inline]
    pub(crate) fn cast(
        &mut self,
        faces: &impl Faces,
        start: u32,
        line: [Vec2; 2],
        tolerance: f64,
    ) -> Option<Vec2> {
        self.cast_to(faces, start, line, tolerance, |_| true)
    }

    /// As [`cast`](Self::cast), but the line arrives only in a face that `is_goal`. Where floors
    /// stack, a line through a vertex or along an edge can go on over more than one of them.
    pub(crate) fn cast_to(
        &mut self,
        faces: &impl Faces,
        start: u32,
        [from, to]: [Vec2; 2],
        tolerance: f64,
        is_goal: impl Fn(u32) -> bool,
    ) -> Option<Vec2> {
        let length = from.distance(to);
        let heading = if length > 0.0 { (to - from).unit() } else { Vec2::new(1.0, 0.0) };
        self.steps.clear();
        self.steps.push(Step { face: start, previous: usize::MAX, enters: 0.0 });
        if length == 0.0 && is_goal(start) {
            self.collect(0, [length; 2]);
            return None;
        }
        self.reached.clear();
        self.reached.insert(start);
        self.waiting.clear();
        self.waiting.push(0);
        let (mut stop, mut beside_end) = (None::<Stop>, None);
        while let Some(step) = self.waiting.pop() {
            let (here, mut holds_end) = (self.steps[step].face, true);
            faces.sides(here, |side @ [a, b], beyond| {
                holds_end &= (b - a).cross(to - a) >= 0.0;
                let local =
                    side.map(|end| Vec2::new(heading.dot(end - from), heading.cross(end - from)));
                let Some(along) = contact(local, length, tolerance) else { return };
                if beside_end.is_none()
                    && to.distance_to_segment(a, b) <= tolerance
                    && is_goal(here)
                {
                    beside_end = Some(step);
                }
                match beyond {
                    Some(face) if self.reached.insert(face) => {
                        self.waiting.push(self.steps.len());
                        self.steps.push(Step { face, previous: step, enters: along });
                    }
                    None if local[0].y < local[1].y => {
                        let normal = (b - a).perpendicular().unit();
                        let found = Stop { along, facing: -normal.dot(heading), normal, step };
                        stop = Some(
                            stop.filter(|held| held.outranks(&found, tolerance)).unwrap_or(found),
                        );
                    }
                    _ => {}
                }
            });
            if holds_end && is_goal(here) {
                beside_end = Some(step);
                break;
            }
        }
        if let Some(step) = beside_end {
            self.collect(step, [length; 2]);
            return None;
        }
        let stop =
            stop.unwrap_or(Stop { along: 0.0, facing: 1.0, normal: heading * -1.0, step: 0 });
        self.collect(stop.step, [stop.along, length]);
        Some(stop.normal)
    }

    fn collect(&mut self, mut at: usize, [reach, length]: [f64; 2]) {
        self.pieces.clear();
        let [reach, length] = if length > 0.0 { [reach, length] } else { [1.0; 2] };
        let mut leaves = reach / length;
        while let Some(step) = self.steps.get(at) {
            let enters = (step.enters / length).min(leaves);
            self.pieces.push(Piece { face: step.face, enters, leaves });
            (at, leaves) = (step.previous, enters);
        }
        self.pieces.reverse();
    }
}

impl Stop {
    fn outranks(&self, other: &Self, tolerance: f64) -> bool {
        if (self.along - other.along).abs() > tolerance {
            self.along > other.along
        } else {
            self.facing >= other.facing
        }
    }
}

/// Where a side meets the line that runs from the origin to `length` along +x, if it comes within
/// `tolerance` of it.
#[inline]
fn contact([a, b]: [Vec2; 2], length: f64, tolerance: f64) -> Option<f64> {
    if a.y.min(b.y) > tolerance || a.y.max(b.y) < -tolerance {
        return None;
    }
    let at = |y: f64, otherwise: f64| {
        let share = if a.y == b.y { otherwise } else { ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0) };
        a.x + (b.x - a.x) * share
    };
    let (one, other) = (at(-tolerance, 0.0), at(tolerance, 1.0));
    let is_beside = one.min(other) <= length + tolerance && one.max(other) >= -tolerance;
    let is_along = a.y.abs().max(b.y.abs()) <= tolerance;
    is_beside.then(|| (if is_along { a.x.min(b.x) } else { at(0.0, 0.0) }).clamp(0.0, length))
}
