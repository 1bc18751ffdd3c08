//! How far a search got with each polygon, cell or node, and the colours that show it.

use wayfold::{Step, StepEvent};

use crate::page::{Layer, Swatch};
use crate::style::{self, Colour};

/// Closed nodes are cut into this many runs of equal length, each with a shade of its own.
const SHADES: u8 = 16;
const UNTOUCHED: u8 = 0;
const OPENED: u8 = 1;
const FIRST_CLOSED: u8 = 2;
/// How many stages there are.
pub(crate) const STAGES: usize = (FIRST_CLOSED + SHADES) as usize;

/// The stage of each node: untouched, opened, or closed early to late. A byte a node is far less
/// than the steps take.
#[derive(Clone, Debug)]
pub(crate) struct Explored(Vec<u8>);

impl Explored {
    pub(crate) fn new(steps: &[Step]) -> Self {
        let nodes = steps.iter().map(|step| step.node + 1).max().unwrap_or(0);
        let mut stages = vec![UNTOUCHED; nodes];
        for step in steps {
            stages[step.node] = OPENED;
        }
        let closings = || steps.iter().filter(|step| step.event == StepEvent::Closed);
        let total = closings().count() as u64;
        for (order, step) in (0..).zip(closings()) {
            if stages[step.node] == OPENED {
                stages[step.node] = FIRST_CLOSED + (order * u64::from(SHADES) / total) as u8;
            }
        }
        Self(stages)
    }

    /// A number below [`STAGES`].
    pub(crate) fn stage(&self, node: usize) -> usize {
        self.0.get(node).copied().unwrap_or(UNTOUCHED).into()
    }

    /// Each node that the search touched, and its colour.
    pub(crate) fn touched(&self) -> impl Iterator<Item = (usize, Colour)> {
        let touched = self.0.iter().enumerate().filter(|(_, stage)| **stage != UNTOUCHED);
        touched.map(|(node, stage)| (node, colour(usize::from(*stage))))
    }
}

pub(crate) fn colour(stage: usize) -> Colour {
    match stage as u8 {
        UNTOUCHED => style::UNEXPLORED,
        OPENED => style::OPENED,
        closed => {
            let lateness = f64::from(closed - FIRST_CLOSED) / f64::from(SHADES - 1);
            style::CLOSED_FIRST.towards(style::CLOSED_LAST, lateness)
        }
    }
}

pub(crate) fn explain(layer: &mut Layer) {
    let shade = |step| colour(usize::from(FIRST_CLOSED) + step * usize::from(SHADES - 1) / 7);
    layer.explain(Swatch::Shades(std::array::from_fn(shade)), "closed, first to last");
    layer.explain(Swatch::Fill(style::OPENED), "opened only");
    layer.explain(Swatch::Fill(style::UNEXPLORED), "not looked at");
}
