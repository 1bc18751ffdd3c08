//! A grid's two indexes: one for routes from cell to cell, and one for those at any angle.

use std::sync::Arc;

use super::Grid;
use super::any_angle::AnyAngleIndex;
use super::index::JumpIndex;
use crate::base::codec::{Reader, Writer};
use crate::{Error, IndexInfo, IndexKind, IndexOptions};

/// The bits of the byte that says which a file has. Version 1 has only the first.
const ANY_ANGLE: u8 = 1;
const JUMPS: u8 = 2;

#[derive(Clone, Default)]
pub(super) struct Indexes {
    pub(super) jumps: Option<Arc<JumpIndex>>,
    pub(super) any_angle: Option<Arc<AnyAngleIndex>>,
}

impl Indexes {
    /// Ordinary routes have the first claim on the memory.
    pub(super) fn build(
        grid: &Grid,
        options: &IndexOptions,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error> {
        let (budget, first) = (options.memory_budget, if options.any_angle { 0.4 } else { 1.0 });
        let jumps = JumpIndex::build(grid, budget, &mut |share| progress(first * share));
        let rest = budget.saturating_sub(jumps.as_ref().map_or(0, JumpIndex::bytes));
        let any_angle = options.any_angle.then(|| {
            AnyAngleIndex::build(grid, rest, &mut |share| progress(first + (1.0 - first) * share))
        });
        let any_angle = any_angle.transpose()?.flatten();
        progress(1.0);
        Ok(Self { jumps: jumps.map(Arc::new), any_angle: any_angle.map(Arc::new) })
    }

    /// The kind is that for ordinary routes, if there is one.
    pub(super) fn info(&self) -> Option<IndexInfo> {
        let other = self.any_angle.as_ref().map(|index| index.info());
        let Some(jumps) = &self.jumps else { return other };
        let bytes = jumps.bytes() + other.map_or(0, |info| info.bytes);
        Some(IndexInfo { kind: IndexKind::ContractionHierarchy, bytes })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        let Self { jumps, any_angle } = self;
        out.u8(ANY_ANGLE * u8::from(any_angle.is_some()) + JUMPS * u8::from(jumps.is_some()));
        any_angle.iter().for_each(|index| index.write(out));
        jumps.iter().for_each(|index| index.write(out));
    }

    pub(super) fn read(input: &mut Reader, grid: &Grid) -> Result<Self, Error> {
        let present = input.u8()?;
        let any_angle =
            (present & ANY_ANGLE != 0).then(|| AnyAngleIndex::read(input)).transpose()?;
        let jumps = (present & JUMPS != 0).then(|| JumpIndex::read(input, grid)).transpose()?;
        Ok(Self { jumps: jumps.map(Arc::new), any_angle: any_angle.map(Arc::new) })
    }
}
