//! A baked grid without the cells that a taller or less nimble agent must keep off.

use super::{Data, Grid, Lattice, Live};
use crate::contract::{Fit, LiveMap};
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Outline, Prism, Section, Spot, Vec2};
use crate::model::areas::AreaCosts;
use crate::{AgentSize, Cells, Error};

/// So many cells take about as long to copy as a step of a search.
const CELLS_A_STEP: usize = 8;

impl Fit for Data {
    fn fitted(&self, agent: AgentSize, barriers: &[Vec<Spot>]) -> Result<Self, Error> {
        Ok(self.grid.fitted(agent, barriers).into())
    }

    fn effort(&self) -> u64 {
        (self.grid.lattice.len() / CELLS_A_STEP) as u64
    }

    fn bytes(&self) -> usize {
        let Grid { lattice, areas, heights, .. } = &*self.grid;
        2 * lattice.len() + areas.len() + 4 * heights.len()
    }

    fn reach(&self, radius: f64) -> f64 {
        1.5 * (radius + self.grid.cell_size())
    }

    fn ground(&self, radius: Option<f64>) -> Vec<[Spot; 3]> {
        let (grid, live) = (&self.grid, Live::new(self));
        let view = live.view(&Default::default(), &AreaCosts::FLAT, radius);
        let mut ground = Vec::new();
        for run in view.layer().rows.free.all_runs() {
            for level in
                Vec::from_iter(run).chunk_by(|&a, &b| grid.height_of(a) == grid.height_of(b))
            {
                let (low, length) = (grid.lattice.low_corner(level[0]), level.len() as f64);
                let [a, b, c, d] = [(0.0, 0.0), (length, 0.0), (length, 1.0), (0.0, 1.0)]
                    .map(|(x, y)| grid.spot(level[0], low + Vec2::new(x, y)));
                ground.extend([[a, b, c], [a, c, d]]);
            }
        }
        ground
    }
}

impl Grid {
    /// `barriers` are convex outlines on its floors. A line along the border of two cells takes both.
    fn fitted(&self, agent: AgentSize, barriers: &[Vec<Spot>]) -> Self {
        let mut cells = Cells { agent, ..self.to_cells() };
        for spots in barriers {
            let (outline, margin) =
                (Outline::new(spots), if spots.len() > 2 { 0.0 } else { 4.0 * FLUSH });
            let (section, all) =
                (Section::Ring(outline.section().grown(margin)), [f64::MIN, f64::MAX]);
            let footprint = self.footprint(&Prism { section, heights: all, floors: all }, None);
            let band = outline.storey(self.agent.height);
            for (row, columns) in footprint.runs(&(0..self.rows())) {
                for cell in columns.clone().map(|column| [column, *row]) {
                    let floor = self.centre_of(self.lattice.id(cell));
                    cells.blocked[self.lattice.number(cell)] |=
                        (outline.nearest(floor.plan).height - floor.height).abs() <= band;
                }
            }
        }
        Self::on(Lattice::new(self.columns(), self.rows()), &cells)
    }
}
