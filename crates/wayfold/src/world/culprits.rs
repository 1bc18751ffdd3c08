//! The obstacles that a path meets.

use super::{Cover, Terrain, World};
use crate::Path;
use crate::areas::Tariff;
use crate::geometry::Spot;
use crate::geometry::tolerance::SURFACE;
use crate::sort::Sort;

impl World {
    /// The ids, in order, of those that touch `path`, or may, and that block or mark an excluded area.
    pub(crate) fn obstacles_along(
        &self,
        path: &Path,
        radius: Option<f64>,
        tariff: &Tariff,
    ) -> Vec<String> {
        let spots: Vec<Spot> = path.points.iter().map(|&point| self.map.up().spot(point)).collect();
        let lines = || (0..spots.len()).map(|at| [spots[at.saturating_sub(1)], spots[at]]);
        let mut nodes: Vec<usize> = path.nodes.indices().collect();
        nodes.arrange();
        let meets = |cover: &Cover| match (cover, self.terrain()) {
            (Cover::Mesh(footprint), _) => lines().any(|line| footprint.meets(line, SURFACE)),
            (Cover::Cells(blot), Terrain::Grid(occupancy)) => {
                lines().any(|line| occupancy.meets(blot, line, radius))
            }
            (Cover::Lanes(stretches), Terrain::Graph(closures)) => {
                stretches.iter().any(|stretch| closures.may_meet(stretch, &nodes, &spots))
            }
            _ => false,
        };
        let barring = self
            .obstacles
            .iter()
            .filter(|it| it.value.obstacle.area.is_none_or(|area| tariff.excludes(area)));
        let mut ids: Vec<String> =
            barring.filter(|it| meets(&it.value.cover)).map(|it| it.id.to_string()).collect();
        ids.arrange();
        ids
    }
}
