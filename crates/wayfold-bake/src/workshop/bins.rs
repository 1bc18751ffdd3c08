//! Things by their place in plan view. Clones share each bin that neither has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use crate::boxes::{self, Boxes, Extent};
use crate::geometry;
use crate::plan::cell_of;

/// The side of a bin, in cells.
const SIDE: f64 = 512.0;
/// A thing that would be in more bins is kept apart, with the other large ones.
const MAX_BINS: i64 = 16;
const LARGE: Key = [i64::MAX; 2];

type Key = [i64; 2];

#[derive(Clone)]
pub(super) struct Bins<T>(BTreeMap<Key, Arc<Bin<T>>>);

struct Bin<T> {
    items: Vec<(Extent, T)>,
    extent: Extent,
    tree: OnceLock<Boxes>,
}

impl<T> Default for Bins<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Clone> Bins<T> {
    pub(super) fn extent(&self) -> Extent {
        geometry::extent(self.0.values().flat_map(|bin| bin.extent))
    }

    /// Those whose boxes overlap or touch `region` in plan view, once each. The order depends on edits.
    pub(super) fn near(&self, region: &Extent) -> Vec<&T> {
        let (column, [low, high]) = (column_of(region), region.map(key_of));
        let mut found = Vec::new();
        if low > high {
            return found;
        }
        let is_within = |key: &Key| (low[1]..=high[1]).contains(&key[1]) && *key != LARGE;
        let bins = self.0.range(low..=high).filter(|it| is_within(it.0));
        for (&key, bin) in bins.chain(self.0.get_key_value(&LARGE)) {
            let Bin { items, tree, .. } = &**bin;
            let tree =
                tree.get_or_init(|| Boxes::new(&Vec::from_iter(items.iter().map(|it| it.0))));
            // Of the bins that have it and are searched, the first answers.
            let is_first = |[from, _]: &Extent| {
                key == LARGE || key == [0, 1].map(|axis| key_of(*from)[axis].max(low[axis]))
            };
            let near = tree.overlapping(&column).into_iter().map(|at| &items[at]);
            found.extend(near.filter(|it| is_first(&it.0)).map(|it| &it.1));
        }
        found
    }

    /// Takes out those that `goes` picks, each of which must have one of the boxes `going`; and adds `coming`.
    pub(super) fn change(
        &mut self,
        going: impl IntoIterator<Item = Extent>,
        goes: impl Fn(&T) -> bool,
        coming: impl IntoIterator<Item = (Extent, T)>,
    ) {
        let keys = BTreeSet::from_iter(going.into_iter().flat_map(|it| keys_of(&it)));
        let mut added = BTreeMap::from_iter(keys.into_iter().map(|key| (key, Vec::new())));
        for item in coming {
            keys_of(&item.0).for_each(|key| added.entry(key).or_default().push(item.clone()));
        }
        for (key, mut items) in added {
            let old = self.0.remove(&key);
            items.extend(old.iter().flat_map(|bin| &bin.items).filter(|it| !goes(&it.1)).cloned());
            if !items.is_empty() {
                items.shrink_to_fit();
                let extent = geometry::extent(items.iter().flat_map(|it| it.0));
                self.0.insert(key, Arc::new(Bin { items, extent, tree: OnceLock::new() }));
            }
        }
    }
}

/// `extent`, at all heights.
pub(super) fn column_of(extent: &Extent) -> Extent {
    boxes::around(extent, 0.0, [f64::INFINITY; 2])
}

fn key_of([x, y, _]: geometry::Position) -> Key {
    [x, y].map(|at| cell_of(at / SIDE))
}

fn keys_of(extent: &Extent) -> impl Iterator<Item = Key> + use<> {
    let mut ends @ [low, high] = extent.map(key_of);
    if (high[0] - low[0] + 1).saturating_mul(high[1] - low[1] + 1) > MAX_BINS {
        ends = [LARGE; 2];
    }
    let [low, high] = ends;
    (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| [x, y]))
}
