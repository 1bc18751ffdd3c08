//! The tiles that have ground, and which of them an edit touches.

use std::collections::{BTreeMap, BTreeSet};

use super::bins::Bins;
use super::stock::Changed;
use super::{Key, Measures};
use crate::{Error, MAX_COLUMNS, tiles};

/// Tiles are numbered in 32 bits.
const MAX_CELL: f64 = 1e11;

#[derive(Clone, Default)]
pub(super) struct Plots {
    bins: Bins<(Key, [u32; 2])>,
    count: usize,
    /// The sums of [`wayfold::Tile::floor_cells`].
    pub(super) floor_cells: [u64; 2],
}

impl Plots {
    pub(super) fn keys(&self) -> BTreeSet<Key> {
        self.bins.near(&self.bins.extent()).into_iter().map(|plot| plot.0).collect()
    }

    /// Those that see any of the `changed` surfaces, and those that new ground adds.
    pub(super) fn touched(
        &self,
        changed: &Changed,
        measures: &Measures,
    ) -> Result<BTreeSet<Key>, Error> {
        let mut keys = BTreeSet::new();
        for surface in changed.come.iter().chain(&changed.others) {
            // Walls with no door are solid inside, where none of their triangles is.
            let may_fill = surface.form.as_ref().is_some_and(|form| form.may_be_a_tube());
            for &(key, _) in self.bins.near(&surface.extent) {
                if !keys.contains(&key) && (may_fill || !measures.seen_by(key, surface).is_empty())
                {
                    keys.insert(key);
                }
            }
        }
        let (side, cell) = (measures.side(), measures.frame.cell);
        let most = (MAX_COLUMNS / (side * side) as u64) as usize;
        let mut count = self.count;
        for corners in changed.come.iter().flat_map(|surface| measures.ground_of(surface)) {
            if corners.iter().any(|at| at[0].abs().max(at[1].abs()) > MAX_CELL) {
                let most = MAX_CELL * cell;
                return Err(Error::too_large(format!(
                    "a map that takes pieces can have no floor further than {most:e} m from the origin"
                )));
            }
            for key in tiles::under(corners, side) {
                count += usize::from(keys.insert(key));
                if count > most {
                    return Err(tiles::too_many(cell));
                }
            }
        }
        Ok(keys)
    }

    /// Notes each tile's cells of floor, or that it has no ground.
    pub(super) fn set(&mut self, plots: &BTreeMap<Key, Option<[u32; 2]>>, measures: &Measures) {
        for (&key, &new) in plots {
            let near = self.bins.near(&[measures.window(key)[0]; 2]);
            let old = near.into_iter().find(|plot| plot.0 == key).map(|plot| plot.1);
            self.count = self.count + usize::from(new.is_some()) - usize::from(old.is_some());
            let [old, new] = [old, new].map(|cells| cells.unwrap_or_default().map(u64::from));
            self.floor_cells = [0, 1].map(|at| self.floor_cells[at] + new[at] - old[at]);
        }
        let coming =
            plots.iter().filter_map(|(&key, &it)| Some((measures.window(key), (key, it?))));
        let going = plots.keys().map(|&key| measures.window(key));
        self.bins.change(going, |plot| plots.contains_key(&plot.0), coming);
    }
}
