//! Fitting the outline of a tile's floors to the level's own triangles.
//!
//! Voxels say where a floor ends, to within a cell. Each cell along that end looks for its nearest
//! barrier, and those points, with the corners between them, are the true outline. Where no barrier
//! explains the voxels, the side of the cell stands in for one.
//!
//! Invariant: the floor is on the left, and no barrier near the outline reaches across it.

use wayfold::EdgeKind;

use super::barriers::{Barrier, Barriers};
use super::floors::{Floors, Member, SIDES};
use super::polyline::{Polyline, Sample};
use crate::order::min;
use crate::plan::Vec2;
use crate::voxels::Touches;

/// How far from the middle of a cell all of the cell beside it is, and all of a diagonal one.
const BESIDE: f64 = 1.6;
const DIAGONAL: f64 = 2.15;
/// A ledge or a skirting board with a wall this many cells behind it is a wall.
const BACKED: f64 = 0.5;
/// How far, in cells, the corner of a room can be from the last cell that fits in it.
const DEEPEST_CORNER: f64 = 8.0;
/// How far, in cells, a corner can jut out between two points of the outline.
const LONGEST_JUT: f64 = 2.0;
/// Half the way from one contact to the next, with room for a corner that juts out there.
const HALF_CHORD: f64 = 0.6;
const RUN_UP: usize = 4;
/// A point this many cells from a line is on it, as far as a level in `f32` can say.
const TOUCHING: f64 = 1e-3;
/// Points this many cells apart are one.
const SAME_POINT: f64 = 1e-6;

/// The point of a barrier that is nearest to the middle of a cell.
#[derive(Clone, Copy)]
struct Contact {
    sample: Sample,
    /// The barrier's direction, unless this is one of its ends.
    tangent: Option<Vec2>,
    /// The way from it to the floor, with a length of 1.
    normal: Vec2,
}

impl Contact {
    /// In the corner of a room, cells can be nearest to its two walls by turns.
    fn is_just_before(&self, other: &Self) -> bool {
        let chord = self.sample.at - other.sample.at;
        let both_exact = self.sample.is_exact && other.sample.is_exact;
        both_exact
            && chord.length() <= 2.0 * DIAGONAL
            && chord.cross(self.normal + other.normal) < -SAME_POINT
    }
}

/// A cell along an outline.
#[derive(Clone, Copy)]
struct Station {
    member: Member,
    /// The side at which the floor ends.
    side: usize,
    /// Whether it ends only at the corner between that side and the one before.
    is_at_corner: bool,
}

/// The outlines of all floors but those that `skips` takes. One that reaches such a floor, or the rim
/// of the window, ends there.
pub(super) fn trace(
    touches: &Touches,
    floors: &Floors,
    radius: f64,
    skips: impl Fn(u32) -> bool,
) -> Vec<Polyline> {
    let mut fitter = Fitter {
        floors,
        barriers: Barriers::new(touches, floors),
        near: Default::default(),
        longest_jut: LONGEST_JUT.min(2.0 * radius),
    };
    let (mut traced, mut cells) = (vec![0_u8; floors.len()], Vec::new());
    let mut outlines = Vec::new();
    for member in floors.rims().filter(|member| !skips(member.floor)) {
        for side in (0..4).filter(|&side| floors.beyond(member.floor, side).is_none()) {
            follow(floors, (member, side), &mut traced, &mut cells);
            let is_outside = |Station { member, .. }: &Station| {
                floors.is_on_window_rim(*member) || skips(member.floor)
            };
            let gap = cells.iter().position(is_outside);
            cells.rotate_left(gap.unwrap_or(0));
            for run in cells.split(is_outside).filter(|run| !run.is_empty()) {
                let samples = fitter.fit(run, gap.is_none());
                outlines.extend(Polyline::new(samples, gap.is_none(), touches.scene.settings.cell));
            }
        }
    }
    outlines
}

/// Fills `cells` with those along one outline, unless it has been traced.
fn follow(
    floors: &Floors,
    (mut member, mut side): (Member, usize),
    traced: &mut [u8],
    cells: &mut Vec<Station>,
) {
    cells.clear();
    while traced[member.floor as usize] >> side & 1 == 0 {
        traced[member.floor as usize] |= 1 << side;
        cells.push(Station { member, side, is_at_corner: false });
        let (from, mut ahead) = (member.floor, side + 1);
        while let Some(next) = floors.beyond(member.floor, ahead) {
            cells.extend((member.floor != from).then_some(Station {
                member,
                side: ahead % 4,
                is_at_corner: true,
            }));
            (member, ahead) = (member.beyond(ahead, next), ahead + 3);
        }
        side = ahead % 4;
    }
}

struct Fitter<'a> {
    floors: &'a Floors,
    barriers: Barriers<'a>,
    /// The barriers near the cell before, and near this one.
    near: [Vec<Barrier>; 2],
    longest_jut: f64,
}

impl Fitter<'_> {
    /// A closed outline ends with its first point again.
    fn fit(&mut self, cells: &[Station], is_closed: bool) -> Vec<Sample> {
        let (mut samples, mut last, mut here) = (Vec::new(), None::<Contact>, None);
        // What a cell adds depends on those before it, so a closed outline takes a run-up.
        let run_up = if is_closed { &cells[cells.len().saturating_sub(RUN_UP)..] } else { &[] };
        self.near[1].clear();
        for (count, &station @ Station { member, .. }) in run_up.iter().chain(cells).enumerate() {
            if count == run_up.len() {
                samples = Vec::from_iter(last.map(|last| last.sample));
            }
            let stance = self.barriers.stance(member);
            if !here.replace(stance).is_some_and(|before| before.is_like(&stance)) {
                self.near.swap(0, 1);
                self.barriers.near(&stance, &mut self.near[1]);
            }
            let Some(contact) = self.contact(station) else { continue };
            self.barriers.widen(&stance, contact.sample.at, HALF_CHORD, &mut self.near[1]);
            if last.is_some_and(|last| contact.is_just_before(&last)) {
                continue;
            }
            match last.replace(contact) {
                Some(last) => self.connect(last, contact, &mut samples),
                None => samples.push(contact.sample),
            }
        }
        samples
    }

    fn contact(&self, Station { member, side, is_at_corner }: Station) -> Option<Contact> {
        let middle = Vec2::middle_of(member.cell());
        let mut nearest = (f64::INFINITY, None);
        let mut nearest_of_kinds = [f64::INFINITY; 3];
        let toward = |side: usize| Vec2(SIDES[side % 4].map(|step| step as f64));
        let outward = if is_at_corner { toward(side) + toward(side + 3) } else { toward(side) };
        for barrier in &self.near[1] {
            let offset = middle.onto(barrier.ends) - middle;
            // In a slot, the nearest wall may be the one behind.
            if barrier.kind != EdgeKind::Ledge && offset.dot(outward) <= 0.0 {
                continue;
            }
            let distance_squared = offset.dot(offset);
            if distance_squared < nearest.0 {
                nearest = (distance_squared, Some(barrier));
            }
            let of_kind = &mut nearest_of_kinds[barrier.kind as usize];
            *of_kind = min(*of_kind, distance_squared);
        }
        let (distance, height) = (nearest.0.sqrt(), self.floors.get(member.floor).height);
        let reach = if is_at_corner { DIAGONAL } else { BESIDE };
        let Some(barrier) = nearest.1.filter(|_| distance <= reach) else {
            let at = middle + outward * 0.5;
            let sample = Sample { at, member, height, kind: EdgeKind::Ledge, is_exact: false };
            return (!is_at_corner).then_some(Contact {
                sample,
                tangent: None,
                normal: outward * -1.0,
            });
        };
        let is_there =
            |kind: &EdgeKind| nearest_of_kinds[*kind as usize].sqrt() <= distance + BACKED;
        let kind = [EdgeKind::Wall, EdgeKind::Furniture]
            .into_iter()
            .find(is_there)
            .unwrap_or(barrier.kind);
        let (at, along) = (middle.onto(barrier.ends), barrier.ends[1] - barrier.ends[0]);
        let is_square = (at - middle).dot(along).abs() < SAME_POINT * along.length();
        Some(Contact {
            sample: Sample { at, member, height, kind, is_exact: true },
            tangent: is_square.then_some(along),
            // The middle of a cell can be past a ledge, but not in a wall.
            normal: if barrier.kind != EdgeKind::Ledge {
                (middle - at) * (1.0 / distance)
            } else {
                along.left() * -1.0
            },
        })
    }

    /// Adds the outline from just past `from` up to `to`.
    fn connect(&self, from: Contact, to: Contact, samples: &mut Vec<Sample>) {
        let (chord @ [start, end], count) = ([from.sample.at, to.sample.at], samples.len());
        if from.sample.is_exact && to.sample.is_exact && (end - start).length() > SAME_POINT {
            self.add_juts(chord, self.longest_jut, &mut |at| {
                samples.push(Sample { at, ..to.sample })
            });
            if samples.len() == count {
                samples.extend(self.corner_between(from, to).map(|at| Sample { at, ..to.sample }));
            }
        }
        samples.push(to.sample);
    }

    fn near(&self) -> impl Iterator<Item = &Barrier> {
        self.near.iter().flatten()
    }

    /// The corner of a room, if the barriers of two contacts meet behind the line between them, and
    /// nothing stands in it.
    fn corner_between(&self, from: Contact, to: Contact) -> Option<Vec2> {
        let ((one, other), chord) = ((from.tangent?, to.tangent?), to.sample.at - from.sample.at);
        let out = one * (chord.cross(other) / one.cross(other));
        let corner = from.sample.at + out;
        let is_behind = chord.cross(out) < -SAME_POINT && out.length() <= DEEPEST_CORNER;
        let sides =
            [[from.sample.at, corner], [corner, to.sample.at], [to.sample.at, from.sample.at]];
        let is_inside =
            |&at: &Vec2| sides.iter().all(|&[a, b]| (b - a).left().dot(at - a) > TOUCHING);
        let is_real = || self.near().any(|it| corner.distance_to(it.ends) < TOUCHING);
        (is_behind && is_real() && !self.near().flat_map(|it| &it.ends).any(is_inside))
            .then_some(corner)
    }

    /// Adds, in order, the corners that a taut string from `from` to `to` would be pushed out by.
    fn add_juts(&self, [from, to]: [Vec2; 2], reach: f64, add: &mut dyn FnMut(Vec2)) {
        let chord = to - from;
        let length = chord.length();
        let mut furthest = (SAME_POINT * length, None);
        for &at in self.near().flat_map(|barrier| &barrier.ends) {
            let (out, along) = (chord.cross(at - from), chord.dot(at - from));
            if out > furthest.0
                && out <= reach * length
                && (TOUCHING..length - TOUCHING).contains(&(along / length))
            {
                furthest = (out, Some(at));
            }
        }
        if let (out, Some(jut)) = furthest {
            // What is left to find is nearer to the chord, so this ends.
            self.add_juts([from, jut], 0.99 * out / length, add);
            add(jut);
            self.add_juts([jut, to], 0.99 * out / length, add);
        }
    }
}
