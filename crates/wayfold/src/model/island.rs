//! The connected parts that every kind of map falls into.

use crate::{Bounds, Point};

/// A part of a map in which every place can be reached from every other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Island {
    /// How many polygons, cells or nodes it has.
    pub size: usize,
    /// Its ground in plan view, in square metres.
    pub ground: f64,
    /// The box round it.
    pub bounds: Bounds,
    /// A point on it.
    pub point: Point,
}

/// Which island [`Map::keep_island`](crate::Map::keep_island) keeps, with those that links join to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum IslandChoice {
    /// The one with the most ground, or on a graph the most nodes, counting those joined to it.
    Largest,
    /// The one that this point snaps to, within the default limits.
    At(Point),
    /// The one with this triangle (or polygon) of the source mesh, counted from 0.
    Triangle(usize),
}

/// Which of `islands` are the `chosen` one, or else the largest, or are joined to it by `joins`.
pub(crate) fn joined(islands: &[Island], joins: &[[u32; 2]], chosen: Option<u32>) -> Vec<bool> {
    // A forest, in which an island's parent has a lower number.
    let mut groups: Vec<usize> = (0..islands.len()).collect();
    for join in joins {
        let [one, other] = join.map(|island| {
            let mut at = island as usize;
            while groups[at] != at {
                groups[at] = groups[groups[at]];
                at = groups[at];
            }
            at
        });
        groups[one.max(other)] = one.min(other);
    }
    let mut grounds = vec![0.0; islands.len()];
    for (at, island) in islands.iter().enumerate() {
        groups[at] = groups[groups[at]];
        grounds[groups[at]] += island.ground;
    }
    let largest = || (0..islands.len()).min_by(|&a, &b| f64::total_cmp(&grounds[b], &grounds[a]));
    let kept = chosen.map(|island| groups[island as usize]).or_else(largest);
    groups.into_iter().map(|group| Some(group) == kept).collect()
}
