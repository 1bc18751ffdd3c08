//! Finding the seams that gape in height only because one side is a chord.
//!
//! Where a tile has a vertex on its border and the next tile has none, that vertex is on the ground
//! and the edge beside it may pass metres above or below. Such a crack closes again on both sides,
//! which tells it from the side of a ramp or a ledge.

use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::overlap::{self, End, Overlap};
use crate::navmesh::leeway::Chord;

/// The overlaps, within `gap` in plan view, that make up such cracks. `chords` is by source face,
/// and a crack is closed where its height is at most `step`.
pub(super) fn find(draft: &Draft, chords: &[Option<Chord>], gap: f64, step: f64) -> Vec<Overlap> {
    let Some(most) = chords.iter().flatten().map(|chord| chord.most).reduce(f64::max) else {
        return Vec::new();
    };
    let overlaps = overlap::find(draft, gap, gap, step + most);
    let (mut at_vertices, mut doubtful) = (FxHashMap::<u32, Vec<usize>>::default(), Vec::new());
    let mut gaping_ends = vec![Vec::new(); overlaps.len()];
    for (number, overlap) in overlaps.iter().enumerate() {
        for End { corners, shorter } in overlap.ends {
            let (spot, edge) = (draft.origin(corners[shorter]), overlap.edges[1 - shorter]);
            let [a, b] = draft.ends(edge);
            let beside = draft.along(edge, spot.plan.share_along(a.plan, b.plan));
            let excess = (beside.height - spot.height).abs() - step;
            if excess > 0.0 {
                let vertex = draft.vertices(corners[shorter])[0];
                at_vertices.entry(vertex).or_default().push(number);
                gaping_ends[number].push(vertex);
                let chord = chords[draft.source(edge) as usize];
                if chord.is_none_or(|chord| chord.leeway(spot.plan) < excess) {
                    doubtful.push(number);
                }
            }
        }
    }
    let is_dead_end = |vertex: &u32| at_vertices[vertex].len() != 2;
    doubtful.extend((0..overlaps.len()).filter(|&at| gaping_ends[at].iter().any(is_dead_end)));
    while let Some(number) = doubtful.pop() {
        let ends = std::mem::take(&mut gaping_ends[number]);
        doubtful.extend(ends.iter().flat_map(|vertex| &at_vertices[vertex]));
    }
    let kept = overlaps.into_iter().zip(gaping_ends).filter(|(_, ends)| !ends.is_empty());
    kept.map(|(overlap, _)| overlap).collect()
}
