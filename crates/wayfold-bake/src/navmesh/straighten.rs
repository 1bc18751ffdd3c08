//! Taking out the kinks that tile borders put in slanted walls.
//!
//! A wall that crosses a border has a vertex there, at a corner of the cells, up to a cell off the
//! wall's line. A route along the wall would bend at it, and at those that keep the wall from
//! straying over the border. So these are moved onto the line between the wall's real corners, in
//! every piece that shares them.

use rustc_hash::{FxHashMap, FxHashSet};
use wayfold::Side;

use super::Patch;
use crate::scene::{self, Position};

/// How much further than any other point of a wall a junction may move, in cells: it is the corner
/// of a step, where the others are middles.
const EXTRA_REACH: f64 = 0.5;
/// The least of its ground that a face must keep.
const LEAST_SHARE: f64 = 0.05;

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
    let mut is_flat = vec![false; patch.faces.len()];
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
            straighten(patch, &wall, allowance + EXTRA_REACH, &mut is_flat);
        }
    }
    patch.remove_faces(&is_flat);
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
        places[place].is_pinned |= !vertex.is_movable;
        place_of.push(place);
    }

    let mut seams = FxHashSet::default();
    for (face, number) in patch.faces.iter().zip(0..) {
        for (&(from, side), &(to, _)) in
            face.corners.iter().zip(face.corners.iter().cycle().skip(1))
        {
            let [from, to] = [from, to].map(|vertex| place_of[vertex as usize]);
            if !places[from].is_pinned {
                places[from].faces.push(number);
            }
            if side == Side::Seam {
                seams.insert([from, to]);
            } else if side == Side::Wall {
                places[from].walls_to.push(to);
                places[to].walls_in += 1;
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
fn straighten(patch: &mut Patch, wall: &[&Place], reach: f64, is_flat: &mut [bool]) {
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
            straighten(patch, &wall[..=at], reach, is_flat);
            straighten(patch, &wall[at..], reach, is_flat);
        }
        _ => {
            // A face with all its corners on the wall is flattened by the move.
            let on_wall: FxHashSet<u32> =
                wall.iter().flat_map(|it| &it.vertices).copied().collect();
            let (flat, rest): (Vec<u32>, Vec<u32>) =
                inner.iter().flat_map(|place| &place.faces).partition(|&&face| {
                    patch.faces[face as usize].corners.iter().all(|(it, _)| on_wall.contains(it))
                });
            if try_move(patch, inner, &rest, onto) {
                flat.into_iter().for_each(|face| is_flat[face as usize] = true);
            } else {
                inner.chunks(1).for_each(|one| _ = try_move(patch, one, &one[0].faces, onto));
            }
        }
    }
}

/// Moves all of `places` and says so, unless that would leave one of `faces` too little ground.
fn try_move(
    patch: &mut Patch,
    places: &[&Place],
    faces: &[u32],
    onto: impl Fn(Position) -> [f64; 2],
) -> bool {
    let grounds = |patch: &Patch| -> Vec<f64> {
        let corners = faces.iter().map(|&face| patch.faces[face as usize].corners);
        let position = |(vertex, _): (u32, Side)| patch.vertices[vertex as usize].position;
        corners.map(|corners| scene::normal(corners.map(position))[2]).collect()
    };
    let put = |patch: &mut Patch, place: &Place, plan: &[f64]| {
        for &vertex in &place.vertices {
            patch.vertices[vertex as usize].position[..2].copy_from_slice(plan);
        }
    };
    let before = grounds(patch);
    let homes: Vec<Position> = places.iter().map(|place| position(patch, place)).collect();
    places.iter().zip(&homes).for_each(|(place, &home)| put(patch, place, &onto(home)));
    let fits = grounds(patch).iter().zip(before).all(|(&now, was)| now >= LEAST_SHARE * was);
    if !fits {
        places.iter().zip(&homes).for_each(|(place, home)| put(patch, place, &home[..2]));
    }
    fits
}
