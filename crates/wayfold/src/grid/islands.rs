//! The connected parts of a grid. Their labels answer `disconnected` without a search.
//!
//! A label is kept for each run of free cells in a row, not for each cell. Counting the runs that
//! start up to a cell finds its run.

use super::bits::Bits;
use super::lattice::{CellId, Lattice};
use super::{Cells, Grid};
use crate::base::sort::Sort;
use crate::base::work::Work;
use crate::contract::DOCKING;
use crate::geometry::{Box3, Vec2};
use crate::model::island;
use crate::model::query::Role;
use crate::model::reason::Position;
use crate::{Error, Gap, Island, IslandChoice, Place, SnapLimits};

/// Scanning this many words of cells takes about as long as a step of a search.
const WORDS_A_STEP: usize = 16;
const CORNERS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

pub(super) struct Labels {
    starts: Bits,
    /// How many runs start before each word.
    runs_before: Vec<u32>,
    /// The island of each run, numbered from the largest.
    islands: Vec<u32>,
    count: usize,
}

impl Labels {
    /// Cells are joined side to side, and by the `extra` steps.
    pub(super) fn new(
        lattice: &Lattice,
        free: &Bits,
        extra: impl Iterator<Item = [CellId; 2]>,
    ) -> Self {
        let starts =
            free.derive(|first| free.window_anywhere(first) & !free.window_anywhere(first - 1));
        let (runs_before, total) = (starts.counts_before(), starts.count());
        let mut labels = Self { starts, runs_before, islands: (0..total).collect(), count: 0 };

        let stride = lattice.stride as isize;
        let stacked =
            free.derive(|first| free.window_anywhere(first) & free.window_anywhere(first - stride));
        let contacts = stacked.all_runs().map(|run| [run.start, run.start - lattice.stride]);
        for cells in contacts.chain(extra) {
            let [one, other] = cells.map(|cell| labels.run(cell)).map(|run| labels.root(run));
            labels.islands[one.max(other)] = one.min(other) as u32;
        }
        labels.number_by_size(free);
        labels
    }

    /// While labelling, `islands` is a forest in which a run's parent is an earlier run.
    fn root(&mut self, mut run: usize) -> usize {
        while self.islands[run] as usize != run {
            self.islands[run] = self.islands[self.islands[run] as usize];
            run = self.islands[run] as usize;
        }
        run
    }

    fn number_by_size(&mut self, free: &Bits) {
        let mut sizes: Vec<u32> = Vec::new();
        for (run, cells) in free.all_runs().enumerate() {
            let parent = self.islands[run] as usize;
            if parent == run {
                sizes.push(0);
            }
            self.islands[run] =
                if parent == run { sizes.len() as u32 - 1 } else { self.islands[parent] };
            sizes[self.islands[run] as usize] += cells.len() as u32;
        }
        let mut order: Vec<u32> = (0..sizes.len() as u32).collect();
        order.arrange_by_unique_key(|&label| (!sizes[label as usize], label));
        let mut numbers = sizes;
        order.into_iter().zip(0..).for_each(|(label, number)| numbers[label as usize] = number);
        self.islands.iter_mut().for_each(|label| *label = numbers[*label as usize]);
        self.count = numbers.len();
    }

    #[inline]
    fn run(&self, cell: CellId) -> usize {
        let up_to = self.starts.words[cell / 64] << (63 - cell % 64);
        (self.runs_before[cell / 64] + up_to.count_ones()) as usize - 1
    }

    /// The island of a free cell.
    #[inline]
    pub(super) fn of(&self, cell: CellId) -> u32 {
        self.islands[self.run(cell)]
    }
}

impl Grid {
    pub(super) fn describe_islands(&self) -> Vec<Island> {
        let labels = &self.base.labels;
        let mut found = vec![(0, Box3::EMPTY, 0..0); labels.count];
        for (run, &island) in self.base.rows.free.all_runs().zip(&labels.islands) {
            let (size, bounds, longest) = &mut found[island as usize];
            *size += run.len();
            *bounds = bounds.union(self.bounds_of(run.clone()));
            if run.len() > longest.len() {
                *longest = run;
            }
        }
        let (up, side) = (self.frame.up, self.frame.cell_size);
        let describe = |(size, bounds, longest): (usize, Box3, std::ops::Range<CellId>)| Island {
            size,
            ground: size as f64 * side * side,
            bounds: bounds.bounds(up),
            point: up.point(self.centre_of(longest.start + longest.len() / 2)),
        };
        found.into_iter().map(describe).collect()
    }

    /// The box round a run of cells.
    pub(super) fn bounds_of(&self, run: std::ops::Range<CellId>) -> Box3 {
        let (low, length) = (self.lattice.low_corner(run.start), run.len() as f64);
        let corners = [[0.0, 0.0], [length, 0.0], [0.0, 1.0], [length, 1.0]];
        let outline = corners.map(|[x, y]| self.spot(run.start, low + Vec2::new(x, y)));
        let floors = run.take_while(|_| !self.heights.is_empty()).map(|cell| self.centre_of(cell));
        Box3::around(outline.into_iter().chain(floors))
    }

    /// Where two islands come closest in plan view. That is always at a corner of each. `None` if the
    /// budget runs out.
    pub(super) async fn gap(
        &self,
        [from_island, to_island]: [u32; 2],
        work: &mut Work,
    ) -> Option<Gap> {
        let (labels, smaller) = (&self.base.labels, from_island.max(to_island));
        let (larger, Lattice { columns, rows, stride, .. }) =
            (from_island.min(to_island), self.lattice);
        let scan =
            |columns: usize, rows: usize| 1 + (rows * (columns / 64 + 1) / WORDS_A_STEP) as u64;
        work.save_up(scan(columns, rows)).await.ok()?;
        let mut best: Option<(f64, [(CellId, Vec2); 2])> = None;
        for run in self.base.rows.free.all_runs().filter(|run| labels.of(run.start) == smaller) {
            work.save_up((run.len() / WORDS_A_STEP) as u64).await.ok()?;
            for (cell, (x, y)) in run.flat_map(|cell| CORNERS.map(|corner| (cell, corner))) {
                if self.base.corners.get(cell + x + y * stride) {
                    continue;
                }
                let corner = self.lattice.low_corner(cell) + Vec2::new(x as f64, y as f64);
                let reach = best.map_or(f64::INFINITY, |(distance, _)| distance);
                let side = (2.0 * reach + 2.0) as usize;
                work.save_up(scan(side.min(columns), side.min(rows))).await.ok()?;
                let found = self.nearest(&self.base, corner, reach, Some(larger), |_| true);
                if let Some(found) = found.filter(|found| found.local.distance(corner) < reach) {
                    best = Some((
                        found.local.distance(corner),
                        [(cell, corner), (found.cell, found.local)],
                    ));
                }
            }
        }
        let [mut from, mut to] = best?.1.map(|(cell, local)| self.spot(cell, local));
        if smaller != from_island {
            (from, to) = (to, from);
        }
        let up = self.frame.up;
        Some(Gap { from: up.point(from), to: up.point(to), distance: from.distance(to) })
    }

    /// What is left, and which of `joins` are on it.
    pub(crate) fn keep_island(
        &self,
        choice: IslandChoice,
        joins: &[[Place; 2]],
    ) -> Result<(Self, Vec<bool>), Error> {
        let chosen = match choice {
            IslandChoice::Largest => None,
            IslandChoice::Triangle(_) => {
                return Err(Error::map("a grid has no triangles; choose its island by a point"));
            }
            IslandChoice::At(point) => {
                let found = self.snap(self.frame.up.spot(point), &SnapLimits::default());
                let off_map =
                    || Error::map(format!("there is no island to keep at {}", Position(point)));
                Some(self.base.labels.of(found.ok_or_else(off_map)?.cell))
            }
        };
        let island_of = |end: &Place| {
            let found = self.locate(&self.base, Role::End, end, &DOCKING)?;
            found.map(|it| self.base.labels.of(it.0.cell)).map_err(|it| Error::map(it.to_string()))
        };
        let joins = joins.iter().map(|[a, b]| Ok([island_of(a)?, island_of(b)?]));
        let joins = joins.collect::<Result<Vec<_>, Error>>()?;
        let is_kept = island::joined(self.islands(), &joins, chosen);
        let cells =
            (0..self.rows()).flat_map(|row| (0..self.columns()).map(move |column| [column, row]));
        let blocked = cells.map(|cell| self.island(cell).is_none_or(|it| !is_kept[it as usize]));
        let kept = Self::new(&Cells { blocked: blocked.collect(), ..self.to_cells() })?;
        Ok((kept, joins.iter().map(|join| is_kept[join[0] as usize]).collect()))
    }
}
