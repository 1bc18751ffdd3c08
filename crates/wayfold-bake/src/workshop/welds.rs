//! Which surfaces of different pieces are one, because their free edges meet.
//!
//! Walls and a roof may be pieces of their own, and still close a solid. But chunks of terrain meet in the
//! same way, without end. So a group that is both wide and heavy is a *landscape*, which encloses nothing,
//! and the search for its members stops as soon as that is known.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::bins::Bins;
use super::surface::Surface;
use crate::boxes::{self, Extent};
use crate::geometry;

/// A landscape is more than this many metres across, and has more than this many triangles.
const LANDSCAPE: (f64, usize) = (64.0, 4096);
/// Finding a member's neighbours is as much work as this many triangles, and counts so.
const MEMBER_WEIGHT: usize = 16;
/// In cells: more than welding can move a vertex.
const TOUCH: f64 = 0.2;

/// The surfaces of each piece by itself.
pub(super) type Parts = Bins<Arc<Surface>>;

/// Parts that are judged together.
pub(super) struct Group {
    /// By rank. A part of a landscape is in a group of its own.
    pub(super) members: Vec<Arc<Surface>>,
    pub(super) is_landscape: bool,
}

impl Group {
    pub(super) fn extent(&self) -> Extent {
        geometry::extent(self.members.iter().flat_map(|it| it.extent))
    }
}

/// Tells surfaces apart for as long as they are alive.
pub(super) fn address(surface: &Arc<Surface>) -> usize {
    Arc::as_ptr(surface).addr()
}

pub(super) fn neighbours<'a>(parts: &'a Parts, part: &Surface) -> Vec<&'a Arc<Surface>> {
    if !part.is_open() {
        return Vec::new();
    }
    let mut near = parts.near(&boxes::around(&part.extent, TOUCH, [0.0; 2]));
    near.retain(|other| part.is_welded_to(other));
    near
}

/// The groups that `seeds` are in, once each.
pub(super) fn groups<'a>(
    parts: &'a Parts,
    seeds: impl IntoIterator<Item = &'a Arc<Surface>>,
    cell: f64,
) -> Vec<Group> {
    let (mut groups, mut done, mut landscape) =
        (Vec::new(), FxHashSet::default(), FxHashSet::default());
    for seed in seeds {
        if !done.insert(address(seed)) {
            continue;
        }
        match search(parts, seed, &landscape, cell) {
            Ok(mut members) => {
                done.extend(members.iter().map(address));
                members.sort_by(|a, b| a.rank().cmp(&b.rank()));
                groups.push(Group { members, is_landscape: false });
            }
            Err(seen) => {
                landscape.extend(seen);
                groups.push(Group { members: vec![Arc::clone(seed)], is_landscape: true });
            }
        }
    }
    groups
}

/// All that are welded to `seed`, or the addresses of some if they are a landscape.
fn search(
    parts: &Parts,
    seed: &Arc<Surface>,
    landscape: &FxHashSet<usize>,
    cell: f64,
) -> Result<Vec<Arc<Surface>>, FxHashSet<usize>> {
    let (mut members, mut seen) = (vec![seed], FxHashSet::from_iter([address(seed)]));
    let (mut extent, mut weight, mut next) = (seed.extent, seed.len() + MEMBER_WEIGHT, 0);
    if landscape.contains(&address(seed)) {
        return Err(seen);
    }
    while let Some(&member) = members.get(next) {
        for other in neighbours(parts, member) {
            if !seen.insert(address(other)) {
                continue;
            }
            members.push(other);
            extent = geometry::extent([extent, other.extent].into_iter().flatten());
            weight += other.len() + MEMBER_WEIGHT;
            let width = (extent[1][0] - extent[0][0]).max(extent[1][1] - extent[0][1]) * cell;
            if (width > LANDSCAPE.0 && weight > LANDSCAPE.1) || landscape.contains(&address(other))
            {
                return Err(seen);
            }
        }
        next += 1;
    }
    Ok(members.into_iter().cloned().collect())
}
