//! Searches from cell to cell. Each gives the cells at which the route bends.
//!
//! A search goes on until its slice ends, and says whether it is over.

mod best_first;
mod blind;
mod jump;
mod jump_queue;
pub(super) mod jumps;
mod queues;
mod scans;
mod spread;
mod visits;
pub(super) mod weight;

use std::collections::VecDeque;

use super::lattice::{At, CellId, Lattice};
use super::layer::{Layer, STEPS};
use crate::Algorithm;
use crate::base::open_list::OpenList;
use crate::base::work::{Exhausted, Work};
use crate::model::areas::AreaCosts;
use crate::model::query::Relief;
use queues::Buckets;
pub(super) use scans::ones;
use visits::Visits;

/// The length of a diagonal step while searching: √2 to 32 binary places. Sums of it are exact, so
/// routes of equal length tie exactly, whatever the order of their steps.
const DIAGONAL: f64 = 6_074_001_000.0 / 4_294_967_296.0;

/// What a metre costs in each cell, where that varies.
#[derive(Clone, Copy)]
pub(super) struct Costs<'a> {
    pub(super) areas: &'a [u8],
    pub(super) area_costs: &'a AreaCosts,
    pub(super) least: f64,
}

impl Costs<'_> {
    /// The cost of a metre on a step between two cells.
    #[inline]
    pub(super) fn between(&self, one: CellId, other: CellId) -> f64 {
        let of = |cell: CellId| self.area_costs.cost(self.areas.get(cell).copied().unwrap_or(0));
        (of(one) + of(other)) / 2.0
    }
}

/// The heights of the cells, where they count.
#[derive(Clone, Copy)]
pub(super) struct Hills<'a> {
    pub(super) heights: &'a [f32],
    pub(super) relief: Relief,
    pub(super) cell_size: f64,
}

impl Hills<'_> {
    /// The cost of a way between two cells that is `run` long in plan view, and on which a metre costs
    /// `rate`. Both that and `run` are in cells.
    #[inline]
    pub(super) fn cost(&self, [from, to]: [CellId; 2], run: f64, rate: f64) -> f64 {
        let rise = (f64::from(self.heights[to]) - f64::from(self.heights[from])) / self.cell_size;
        let length = (run * run + self.relief.stretch * rise * rise).sqrt();
        rate * length + self.relief.climb(0.0, rise)
    }
}

/// What one query may walk on, and how.
pub(super) struct CellGraph<'a> {
    pub(super) lattice: Lattice,
    pub(super) layer: &'a Layer,
    pub(super) diagonal: bool,
    pub(super) costs: Option<Costs<'a>>,
    /// With these there are always `costs` too.
    pub(super) hills: Option<Hills<'a>>,
}

impl CellGraph<'_> {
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
    pub(super) fn offsets(&self) -> [isize; 8] {
        STEPS.map(|[x, y]| x + y * self.lattice.stride as isize)
    }

    /// The length of the shortest way between two cells if nothing were blocked.
    #[inline(always)]
    fn distance(&self, [x0, y0]: [usize; 2], [x1, y1]: [usize; 2]) -> f64 {
        let (across, along) = (x0.abs_diff(x1) as u32, y0.abs_diff(y1) as u32);
        let extra = if self.diagonal { DIAGONAL - 1.0 } else { 1.0 };
        f64::from(across.max(along)) + extra * f64::from(across.min(along))
    }

    /// Whether the step with this number can be taken from `cell`.
    #[inline(always)]
    pub(super) fn can_step(&self, cell: CellId, step: usize) -> bool {
        let ([x, y], stride) = (STEPS[step], self.lattice.stride);
        self.layer.is_free(cell.wrapping_add_signed(x + y * stride as isize))
            && (step < 4
                || self.layer.corners.get(cell + usize::from(x > 0) + usize::from(y > 0) * stride))
    }

    /// Whether each step of the way by `bends` can be taken.
    pub(super) fn is_open(&self, bends: &[At]) -> bool {
        bends.windows(2).all(|pair| {
            let heading = [0, 1].map(|axis| pair[1][axis].cmp(&pair[0][axis]) as isize);
            let step = STEPS.iter().position(|&step| step == heading).unwrap_or(0);
            self.lattice.line(pair[0], pair[1]).0.all(|cell| self.can_step(cell, step))
        })
    }

    /// Whether no cell costs less than `cell`.
    #[inline]
    pub(super) fn is_cheapest(&self, cell: CellId) -> bool {
        self.costs.is_none_or(|costs| costs.between(cell, cell) == costs.least)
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
    queue: VecDeque<u32>,
    jump: jump::Scratch,
    ends: spread::Ends,
}

impl Scratch {
    /// As [`run`](Self::run), by jump point search, which takes no account of costs.
    pub(super) async fn jump(
        &mut self,
        graph: &CellGraph<'_>,
        ends: [CellId; 2],
        work: &mut Work,
        bends: &mut Vec<At>,
    ) -> Result<bool, Exhausted> {
        self.visits.clear(&graph.lattice);
        bends.clear();
        jump::search(graph, ends, (&mut self.visits, &mut self.jump), work, bends).await
    }

    /// Fills `bends` with the route's ends and the cells between where it turns, and says whether
    /// there is one. If the budget ran out, they lead to the nearest cell that was reached.
    pub(super) async fn run(
        &mut self,
        algorithm: Algorithm,
        graph: &CellGraph<'_>,
        ends @ [start, goal]: [CellId; 2],
        work: &mut Work,
        bends: &mut Vec<At>,
    ) -> Result<bool, Exhausted> {
        let Self { visits, heap, buckets, queue, .. } = self;
        visits.clear(&graph.lattice);
        visits.reach(start, 0.0, 0);
        bends.clear();
        let guidance = f64::from(algorithm != Algorithm::Dijkstra);
        let mut deepest = start;
        match (algorithm, graph.costs) {
            (Algorithm::Bfs | Algorithm::Dfs, _) => {
                queue.clear();
                queue.push_back(start as u32);
            }
            (_, None) => best_first::begin(graph, ends, guidance, buckets),
            (_, Some(costs)) => best_first::begin(graph, ends, guidance * costs.least, heap),
        }
        let advance = |work: &mut Work| {
            let progress = match (algorithm, graph.costs) {
                (Algorithm::Bfs, _) => blind::breadth_first(graph, goal, visits, queue, work),
                (Algorithm::Dfs, _) => blind::depth_first(graph, ends, &mut deepest, visits, work),
                (_, None) => {
                    let prices = (|_, run| guidance * run, |_, run| run);
                    best_first::search(graph, goal, prices, visits, buckets, work)
                }
                (_, Some(costs)) if let Some(hills) = graph.hills => {
                    let prices = (
                        |cell, run| guidance * hills.cost([cell, goal], run, costs.least),
                        |[one, other]: [CellId; 2], run| {
                            hills.cost([one, other], run, costs.between(one, other))
                        },
                    );
                    best_first::search(graph, goal, prices, visits, heap, work)
                }
                (_, Some(costs)) => {
                    let prices = (
                        |_, run| guidance * costs.least * run,
                        |[one, other]: [CellId; 2], run| run * costs.between(one, other),
                    );
                    best_first::search(graph, goal, prices, visits, heap, work)
                }
            };
            progress.map(|is_over| is_over.then_some(())).transpose()
        };
        let outcome = work.sliced(advance).await.map(|()| visits.cost(goal).is_finite());
        match outcome {
            Ok(true) => visits.trace_back(graph, ends, bends),
            Ok(false) => {}
            Err(Exhausted) => visits.trace_back(graph, [start, visits.nearest(graph, goal)], bends),
        }
        outcome
    }
}
