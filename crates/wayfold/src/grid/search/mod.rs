//! Searches from cell to cell. Each gives the cells at which the route bends.

mod best_first;
mod blind;
mod jump;
mod queues;
mod scans;
mod visits;

use std::collections::{BTreeMap, VecDeque};

use super::lattice::{CellId, Lattice};
use super::layer::{Layer, STEPS};
use crate::Algorithm;
use crate::open_list::OpenList;
use crate::work::Work;
use queues::{Buckets, Chains};
use visits::Visits;

/// The length of a diagonal step while searching: √2 to 32 binary places. Sums of it are exact, so
/// routes of equal length tie exactly, whatever the order of their steps.
const DIAGONAL: f64 = 6_074_001_000.0 / 4_294_967_296.0;

/// What a metre costs in each cell, where that varies.
pub(super) struct Costs<'a> {
    areas: &'a [u8],
    by_area: [f64; 256],
    least: f64,
}

impl<'a> Costs<'a> {
    pub(super) fn new(areas: &'a [u8], listed: &BTreeMap<u8, f64>, least: f64) -> Self {
        let mut by_area = [1.0; 256];
        listed.iter().for_each(|(&area, &cost)| by_area[usize::from(area)] = cost);
        Self { areas, by_area, least }
    }

    /// The cost of a metre on a step between two cells.
    #[inline]
    pub(super) fn between(&self, one: CellId, other: CellId) -> f64 {
        let of = |cell: CellId| self.by_area[usize::from(self.areas[cell])];
        (of(one) + of(other)) / 2.0
    }
}

/// What one query may walk on, and how.
pub(super) struct Terrain<'a> {
    pub(super) lattice: Lattice,
    pub(super) layer: &'a Layer,
    pub(super) diagonal: bool,
    pub(super) costs: Option<&'a Costs<'a>>,
}

impl Terrain<'_> {
    /// The numbers of the [`STEPS`] that can be taken from `cell`.
    #[inline(always)]
    fn steps_from(&self, cell: CellId) -> impl Iterator<Item = usize> + use<> {
        let mut moves =
            self.layer.moves(cell, self.lattice.stride) & if self.diagonal { 0xFF } else { 0xF };
        std::iter::from_fn(move || {
            let step = (moves != 0).then(|| moves.trailing_zeros() as usize % 8);
            moves &= moves.wrapping_sub(1);
            step
        })
    }

    /// What each of the [`STEPS`] adds to a cell's id.
    #[inline]
    fn offsets(&self) -> [isize; 8] {
        STEPS.map(|[x, y]| x + y * self.lattice.stride as isize)
    }

    /// The length of the shortest way between two cells if nothing were blocked.
    #[inline(always)]
    fn distance(&self, [x0, y0]: [usize; 2], [x1, y1]: [usize; 2]) -> f64 {
        let (across, along) = (x0.abs_diff(x1) as u32, y0.abs_diff(y1) as u32);
        let extra = if self.diagonal { DIAGONAL - 1.0 } else { 1.0 };
        f64::from(across.max(along)) + extra * f64::from(across.min(along))
    }

    #[inline(always)]
    fn number(&self, cell: CellId) -> usize {
        self.lattice.number(self.lattice.cell(cell))
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    visits: Visits,
    heap: OpenList,
    buckets: Buckets,
    chains: Chains,
    queue: VecDeque<u32>,
    jump_points: Vec<jump::JumpPoint>,
}

impl Scratch {
    /// Fills `bends` with the route's ends and the cells between where it turns, and says whether
    /// it reaches the goal. If the budget ran out, it leads to the nearest cell that was reached.
    /// The ends must be on one island.
    pub(super) fn run(
        &mut self,
        algorithm: Algorithm,
        terrain: &Terrain,
        ends @ [start, goal]: [CellId; 2],
        work: &mut Work,
        bends: &mut Vec<CellId>,
    ) -> bool {
        let Self { visits, heap, buckets, chains, queue, jump_points } = self;
        visits.begin(&terrain.lattice, start);
        bends.clear();
        let is_guided = algorithm != Algorithm::Dijkstra;
        let outcome = match (algorithm, terrain.costs) {
            (Algorithm::Auto | Algorithm::Jps, None) => {
                return jump::search(terrain, ends, (visits, chains, jump_points), work, bends);
            }
            (Algorithm::Bfs, _) => blind::breadth_first(terrain, ends, visits, queue, work),
            (Algorithm::Dfs, _) => blind::depth_first(terrain, ends, visits, work),
            (_, None) => best_first::search(
                terrain,
                ends,
                (f64::from(is_guided), |_, _| 1.0),
                visits,
                buckets,
                work,
            ),
            (_, Some(costs)) => {
                let weights =
                    (f64::from(is_guided) * costs.least, |one, other| costs.between(one, other));
                best_first::search(terrain, ends, weights, visits, heap, work)
            }
        };
        let last = if outcome.is_ok() { goal } else { visits.nearest(terrain, goal) };
        visits.trace_back(terrain, [start, last], bends);
        outcome.is_ok()
    }
}
