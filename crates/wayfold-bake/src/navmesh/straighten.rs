//! Taking out the kinks that tile borders put in slanted walls.
//!
//! A wall that crosses a border has a vertex there, at a corner of the cells, up to a cell off the
//! wall's line. A route along the wall would bend at it. So each such junction is moved onto the
//! line between the wall's real corners, in every piece that shares it.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfold::Side;

use super::Patch;
use crate::scene::{self, Position};

/// How much further than any other point of a wall a junction may move, in cells: it is the corner
/// of a step, where the others are middles.
const EXTRA_REACH: f64 = 0.5;

/// The vertices, of any pieces, that are at one place.
#[derive(Default)]
struct Place {
    vertices: Vec<u32>,
    faces: Vec<u32>,
    /// The places that walls lead to from here.
    walls_to: Vec<usize>,
    walls_in: usize,
    is_pinned: bool,
}

/// Vertices within `step` in height are at one place. Walls may stray by `allowance` cells.
pub(super) fn walls(patch: &mut Patch, step: f64, allowance: f64) {
    let places = places(patch, step);
    let can_move =
        |place: &Place| !place.is_pinned && place.walls_in == 1 && place.walls_to.len() == 1;
    for (corner, place) in places.iter().enumerate().filter(|(_, place)| !can_move(place)) {
        for &next in &place.walls_to {
            let mut wall = vec![corner, next];
            while let Some(last) =
                wall.last().map(|&last| &places[last]).filter(|last| can_move(last))
            {
                wall.push(last.walls_to[0]);
            }
            let wall: Vec<&Place> = wall.into_iter().map(|place| &places[place]).collect();
            straighten(patch, &wall, allowance + EXTRA_REACH);
        }
    }
}

fn places(patch: &Patch, step: f64) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    let mut by_plan: FxHashMap<[u64; 2], Vec<usize>> = FxHashMap::default();
    let mut place_of = Vec::with_capacity(patch.vertices.len());
    for (vertex, number) in patch.vertices.iter().zip(0..) {
        let [x, y, height] = vertex.position;
        let stack = by_plan.entry([x, y].map(f64::to_bits)).or_default();
        let is_level = |place: &usize| (position(patch, &places[*place])[2] - height).abs() <= step;
        let place = stack.iter().copied().find(is_level).unwrap_or_else(|| {
            stack.push(places.len());
            places.push(Place::default());
            places.len() - 1
        });
        places[place].vertices.push(number);
        places[place].is_pinned |= !vertex.is_junction;
        place_of.push(place);
    }

    let mut seams = FxHashSet::default();
    for (face, number) in patch.faces.iter().zip(0..) {
        for (&(from, side), &(to, _)) in
            face.corners.iter().zip(face.corners.iter().cycle().skip(1))
        {
            let [a, b] = [from, to].map(|vertex| patch.vertices[vertex as usize].position);
            let [from, to] = [from, to].map(|vertex| place_of[vertex as usize]);
            if !places[from].is_pinned {
                places[from].faces.push(number);
            }
            if side == Side::Seam {
                seams.insert([from, to]);
            } else if side == Side::Wall {
                places[from].walls_to.push(to);
                places[to].walls_in += 1;
                // A wall along the grid is exactly where it should be.
                if a[0] == b[0] || a[1] == b[1] {
                    (places[from].is_pinned, places[to].is_pinned) = (true, true);
                }
            }
        }
    }
    // Moving the end of a seam that its other side divides differently would open a crack.
    for &[from, to] in seams.iter().filter(|&&[from, to]| !seams.contains(&[to, from])) {
        (places[from].is_pinned, places[to].is_pinned) = (true, true);
    }
    places
}

fn position(patch: &Patch, place: &Place) -> Position {
    patch.vertices[place.vertices[0] as usize].position
}

/// Moves the inner places of `wall` onto the line between its ends. If one is out of `reach`, that
/// one is a real corner, and the two halves are straightened instead.
fn straighten(patch: &mut Patch, wall: &[&Place], reach: f64) {
    let [first, inner @ .., last] = wall else { return };
    let (from, to) = (position(patch, first), position(patch, last));
    let (along, across) = (to[0] - from[0], to[1] - from[1]);
    let onto = |[x, y, _]: Position| {
        let share = ((x - from[0]) * along + (y - from[1]) * across)
            / (along * along + across * across).max(1e-9);
        [from[0] + along * share.clamp(0.0, 1.0), from[1] + across * share.clamp(0.0, 1.0)]
    };
    let distance_squared =
        |at: Position| (0..2).map(|axis| onto(at)[axis] - at[axis]).map(|by| by * by).sum::<f64>();
    let distances = inner.iter().map(|place| distance_squared(position(patch, place))).zip(1..);
    match distances.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((furthest, at)) if furthest > reach * reach => {
            straighten(patch, &wall[..=at], reach);
            straighten(patch, &wall[at..], reach);
        }
        _ => inner.iter().for_each(|place| try_move(patch, place, onto(position(patch, place)))),
    }
}

/// Moves `place`, unless that would take half the ground from one of its faces.
fn try_move(patch: &mut Patch, place: &Place, [x, y]: [f64; 2]) {
    let keeps_ground = |&face: &u32| {
        let vertices = patch.faces[face as usize].corners.map(|(vertex, _)| vertex);
        let before = vertices.map(|vertex| patch.vertices[vertex as usize].position);
        let after = [0, 1, 2].map(|at| {
            if place.vertices.contains(&vertices[at]) { [x, y, 0.0] } else { before[at] }
        });
        scene::normal(after)[2] >= scene::normal(before)[2] / 2.0
    };
    if place.faces.iter().all(keeps_ground) {
        for &vertex in &place.vertices {
            patch.vertices[vertex as usize].position[..2].copy_from_slice(&[x, y]);
        }
    }
}
