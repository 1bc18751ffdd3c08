//! A table that empties in constant time.

/// Values by index. Each slot carries the generation that wrote it, and older ones count as empty.
#[derive(Default)]
pub(crate) struct Stamped<T> {
    slots: Vec<(u32, T)>,
    generation: u32,
}

impl<T: Copy + Default> Stamped<T> {
    /// Empties the table and makes room for `len` indices.
    pub(crate) fn reset(&mut self, len: usize) {
        if self.generation == u32::MAX {
            self.slots.clear();
            self.generation = 0;
        }
        self.generation += 1;
        if self.slots.len() < len {
            self.slots.resize(len, (0, T::default()));
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<T> {
        let (generation, value) = self.slots[index];
        (generation == self.generation).then_some(value)
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: T) {
        self.slots[index] = (self.generation, value);
    }
}

impl Stamped<()> {
    /// Marks `index`, and says whether it was unmarked.
    #[inline]
    pub(crate) fn mark(&mut self, index: usize) -> bool {
        let fresh = self.get(index).is_none();
        self.set(index, ());
        fresh
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_values_stay_gone_when_the_generation_wraps() {
        let mut table = Stamped::<f64>::default();
        table.reset(2);
        table.set(0, 5.0);
        table.generation = u32::MAX;
        table.reset(2);
        assert_eq!(table.get(0), None);
    }
}
