//! Who is asking: the settings that routes and all other questions share.

use std::collections::BTreeMap;

use super::{Measure, Relief};
use crate::base::features::HAS_RELIEF;
use crate::limits::MAX_AREA_COST;
use crate::model::areas;
use crate::{Error, limits};

/// How far an end may move to get onto the map, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SnapLimits {
    /// In plan view. The default is 1.
    pub aside: f64,
    /// Down to a floor below the point. The default is 2.
    pub below: f64,
    /// Up to a floor above the point. The default is 1.
    pub above: f64,
}

impl Default for SnapLimits {
    fn default() -> Self {
        Self { aside: 1.0, below: 2.0, above: 1.0 }
    }
}

/// The agent that a route or a question is for.
///
/// ```
/// let mut truck = wayfold::Filter::default();
/// truck.radius = Some(1.2);
/// truck.excluded_areas.push(3);
/// assert_eq!(truck.query([1.0, 0.0, 1.0], [9.0, 0.0, 9.0]).radius, Some(1.2));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// The most search steps to spend on the whole answer, as [`Searcher::work`] counts them.
    ///
    /// [`Searcher::work`]: crate::Searcher::work
    pub budget: Option<u64>,
    /// How far ends and stops may move to get onto the map.
    pub snap: SnapLimits,
    /// The agent's whole radius. On a navmesh it keeps the excess over the radius of the map's
    /// [`agent`](crate::Map::agent) from walls, drops and obstacles. `None` means that radius.
    pub radius: Option<f64>,
    /// Baked maps: the headroom that the agent needs, if that is more than the map's own needs.
    pub height: Option<f64>,
    /// Baked maps: the highest step that the agent takes, if that is less than the map's own takes.
    pub climb: Option<f64>,
    /// Baked maps: the steepest slope that the agent walks, in degrees. Stairs are no slope.
    pub slope: Option<f64>,
    /// The cost of a metre in each area. One that is not listed has the map's
    /// [default](crate::Map::areas).
    pub area_costs: BTreeMap<u8, f64>,
    /// Areas to keep off.
    pub excluded_areas: Vec<u8>,
    /// Which length to minimise. An edge of a graph keeps its own cost, which by default is its
    /// length in 3D.
    pub measure: Measure,
    /// What each metre climbed adds to a route's cost, in any area. Going down earns nothing back.
    pub ascent_cost: f64,
    /// The ids of obstacles to pass through, such as the vehicle's own.
    pub ignore: Vec<String>,
    /// Whether the vehicle carries a load. It keeps off the edges of a graph whose
    /// [`LoadRestriction`](crate::LoadRestriction) bars it.
    pub loaded: bool,
    /// Grids: allow diagonal steps. On by default.
    pub diagonal: bool,
    /// Grids: leave the cell centres and take the true shortest route.
    pub any_angle: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            budget: None,
            snap: SnapLimits::default(),
            radius: None,
            height: None,
            climb: None,
            slope: None,
            area_costs: BTreeMap::new(),
            excluded_areas: Vec::new(),
            measure: Measure::Plan,
            ascent_cost: 0.0,
            ignore: Vec::new(),
            loaded: false,
            diagonal: true,
            any_angle: false,
        }
    }
}

impl Filter {
    #[inline]
    pub(crate) fn relief(&self) -> Relief {
        Relief {
            stretch: f64::from(self.measure == Measure::Surface),
            ascent: self.ascent_cost + 0.0,
        }
    }

    /// Checks what does not depend on the kind of map.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if HAS_RELIEF && !(0.0..=MAX_AREA_COST).contains(&self.ascent_cost) {
            return Err(Error::query(format!(
                "ascent_cost is {}, but must be from 0 to {MAX_AREA_COST:e}",
                self.ascent_cost
            )));
        }
        let distances = [
            ("radius", self.radius.unwrap_or(0.0)),
            ("height", self.height.unwrap_or(0.0)),
            ("climb", self.climb.unwrap_or(0.0)),
            ("snap.aside", self.snap.aside),
            ("snap.below", self.snap.below),
            ("snap.above", self.snap.above),
        ];
        let fault = (self
            .area_costs
            .iter()
            .find_map(|(&area, &cost)| areas::cost_fault(area, cost)))
        .or_else(|| {
            distances.into_iter().find_map(|(name, value)| limits::distance_fault(name, value))
        });
        let slope = self.slope.filter(|slope| !(0.0..=90.0).contains(slope));
        let fault =
            fault.or(slope.map(|it| format!("slope is {it}, but must be from 0 to 90 degrees")));
        fault.map_or(Ok(()), |fault| Err(Error::query(fault)))
    }
}
