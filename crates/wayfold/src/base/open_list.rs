//! The priority queue of every search.

/// A min-heap of ids by cost. Equal costs pop the highest id first, so the order is total and the
/// same everywhere.
#[derive(Default)]
pub(crate) struct OpenList {
    /// The cost's bits above the inverted id: for costs from zero up, these sort as the costs do.
    keys: Vec<u128>,
}

impl OpenList {
    pub(crate) fn clear(&mut self) {
        self.keys.clear();
    }

    /// `cost` must not be negative.
    #[inline]
    pub(crate) fn push(&mut self, cost: f64, id: u32) {
        debug_assert!(cost.is_sign_positive());
        let key = u128::from(cost.to_bits()) << 64 | u128::from(!id);
        self.keys.push(key);
        self.rise(self.keys.len() - 1, key);
    }

    /// The least cost; infinity if there is none.
    #[inline]
    pub(crate) fn least(&self) -> f64 {
        self.keys.first().map_or(f64::INFINITY, |top| f64::from_bits((top >> 64) as u64))
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<(f64, u32)> {
        let last = self.keys.pop()?;
        let top = self.keys.first().copied().unwrap_or(last);
        if !self.keys.is_empty() {
            // Sinking the hole to the bottom needs no branch that is hard to predict, and the last
            // key belongs near there anyway.
            let mut hole = 0;
            while let Some(&[left, right]) = self.keys.get(2 * hole + 1..2 * hole + 3) {
                let child = 2 * hole + 1 + usize::from(right < left);
                self.keys[hole] = self.keys[child];
                hole = child;
            }
            if let Some(&only) = self.keys.get(2 * hole + 1) {
                self.keys[hole] = only;
                hole = 2 * hole + 1;
            }
            self.rise(hole, last);
        }
        Some((f64::from_bits((top >> 64) as u64), !(top as u32)))
    }

    #[inline]
    fn rise(&mut self, mut hole: usize, key: u128) {
        while hole > 0 && key < self.keys[(hole - 1) / 2] {
            self.keys[hole] = self.keys[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        self.keys[hole] = key;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_pop_by_cost_and_then_by_highest_id() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut entries: Vec<(f64, u32)> =
            (0..500).map(|id| (random.u8(..40).into(), id)).collect();
        let mut open = OpenList::default();
        entries.iter().for_each(|&(cost, id)| open.push(cost, id));
        entries.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        assert_eq!(std::iter::from_fn(|| open.pop()).collect::<Vec<_>>(), entries);
    }
}
