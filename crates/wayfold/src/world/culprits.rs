//! The obstacles that a path meets.

use super::World;
use crate::Path;
use crate::base::sort::Sort;
use crate::geometry::Spot;
use crate::model::areas::AreaCosts;

impl World {
    /// The ids, in order, of those that touch `path`, or may, and that block or mark an excluded area.
    pub(crate) fn obstacles_along(
        &self,
        path: &Path,
        radius: Option<f64>,
        area_costs: &AreaCosts,
    ) -> Vec<String> {
        let spots: Vec<Spot> = path.points.iter().map(|&point| self.map.up().spot(point)).collect();
        let mut nodes: Vec<usize> = path.nodes.indices().collect();
        nodes.arrange();
        let meets = |cover| self.live.meets(cover, &spots, &nodes, radius);
        let barring = self
            .stored
            .obstacles
            .iter()
            .filter(|it| it.value.obstacle.area.is_none_or(|area| area_costs.excludes(area)));
        let mut ids: Vec<String> =
            barring.filter(|it| meets(&it.value.cover)).map(|it| it.id.to_string()).collect();
        ids.arrange();
        ids
    }
}
