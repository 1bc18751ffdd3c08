//! Heights for the levels of a LIF file, which states none.
//!
//! At one height, an obstacle, a point or a vehicle on one level would be on all of them.

use std::collections::BTreeMap;

use crate::error::{Fault, quoted};
use crate::notes::Notes;
use crate::read::check_count;
use crate::read::graph::spline::Plan;
use crate::read::graph::words::listed;

/// In metres: more than any end snaps, or than an ordinary obstacle is high.
const SPACING: f64 = 10.0;
/// Layouts that name no level are compared in pairs.
const MAX_LAYOUTS: usize = 10_000;

/// What a layout says about where it is.
pub(super) struct Clues {
    pub(super) layout_id: String,
    pub(super) level_id: Option<String>,
    /// Each node's `mapId` and position.
    pub(super) nodes: Vec<(Option<String>, Plan)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Level<'a> {
    Stated(&'a str),
    OfMap(&'a str),
    /// Layouts that name neither a level nor a map share one, unless they overlap. This is the
    /// number of the first of them.
    Unnamed(usize),
}

/// The height of each node of each layout, in turn.
pub(super) fn heights(layouts: &[Clues], notes: &mut Notes) -> Result<Vec<f64>, Fault> {
    check_count(layouts.len() as u64, "layouts", MAX_LAYOUTS)?;
    let of_nodes = levels_of_nodes(layouts);
    let mut heights = BTreeMap::new();
    let mut levels =
        Vec::from_iter(of_nodes.iter().filter(|&it| heights.insert(it, 0.0).is_none()));
    let number = |level: &Level| match level {
        Level::Stated(id) => id.parse::<i64>().ok(),
        _ => None,
    };
    let mut ground = 0;
    if levels.iter().all(|level| number(level).is_some()) {
        levels.sort_by_key(|level| number(level));
        ground = levels.partition_point(|level| number(level) < Some(0));
        ground = ground.min(levels.len().saturating_sub(1));
    }
    for (rank, level) in levels.iter().enumerate() {
        heights.insert(level, (rank as f64 - ground as f64) * SPACING);
    }
    if levels.len() > 1 {
        let placed = levels.iter().map(|level| {
            let name = match **level {
                Level::Stated(id) | Level::OfMap(id) => id,
                Level::Unnamed(first) => &layouts[first].layout_id,
            };
            format!("{} at z = {}", quoted(name), heights[level])
        });
        notes.push(format!("LIF has no heights, so its levels are put {}", listed(placed)));
    }
    Ok(of_nodes.iter().map(|level| heights[level]).collect())
}

fn levels_of_nodes(layouts: &[Clues]) -> Vec<Level<'_>> {
    let mut of_map = BTreeMap::new();
    for layout in layouts {
        for (map, level) in layout.maps().zip(layout.level_id.iter().cycle()) {
            of_map.entry(map).or_insert(Level::Stated(level));
        }
    }
    let (mut levels, mut unnamed) = (Vec::new(), Vec::<(usize, Vec<Extent>)>::new());
    for (number, layout) in layouts.iter().enumerate() {
        let on_map = |map| of_map.get(map).cloned().unwrap_or(Level::OfMap(map));
        let usual = match (&layout.level_id, layout.maps().next()) {
            (Some(id), _) => Level::Stated(id),
            (None, Some(map)) => on_map(map),
            (None, None) => {
                let Some(extent) = Extent::of(layout) else { continue };
                let has_room = |it: &(_, Vec<Extent>)| !it.1.iter().any(|it| it.overlaps(extent));
                let at = unnamed.iter().position(has_room).unwrap_or(unnamed.len());
                unnamed.resize(unnamed.len().max(at + 1), (number, Vec::new()));
                unnamed[at].1.push(extent);
                Level::Unnamed(unnamed[at].0)
            }
        };
        levels.extend(layout.nodes.iter().map(|(map, _)| {
            let own = map.as_deref().filter(|_| layout.level_id.is_none());
            own.map_or(usual.clone(), on_map)
        }));
    }
    levels
}

impl Clues {
    fn maps(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter_map(|node| node.0.as_deref())
    }
}

/// The least and the greatest x, and the same for y.
#[derive(Clone, Copy)]
struct Extent([[f64; 2]; 2]);

impl Extent {
    fn of(layout: &Clues) -> Option<Self> {
        let span = |axis: usize| {
            let values = layout.nodes.iter().map(move |node| node.1[axis]);
            Some([values.clone().reduce(f64::min)?, values.reduce(f64::max)?])
        };
        Some(Self([span(0)?, span(1)?]))
    }

    /// Halls that only share a border do not.
    fn overlaps(self, other: Self) -> bool {
        self.0.into_iter().zip(other.0).all(|([a, b], [c, d])| {
            let common = b.min(d) - a.max(c);
            common > 0.0 || (common == 0.0 && (a == b || c == d))
        })
    }
}
