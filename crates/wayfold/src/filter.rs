//! Who is asking: the settings of a question that is not for one route.

use std::collections::BTreeMap;

use crate::{Place, Query, SnapLimits};

/// The agent that a question about the ground is asked for. Each field means what it does in a
/// [`Query`], and has the same default.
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
    /// As [`Query::radius`].
    pub radius: Option<f64>,
    /// As [`Query::snap`].
    pub snap: SnapLimits,
    /// As [`Query::area_costs`].
    pub area_costs: BTreeMap<u8, f64>,
    /// As [`Query::excluded_areas`].
    pub excluded_areas: Vec<u8>,
    /// As [`Query::ignore`].
    pub ignore: Vec<String>,
    /// As [`Query::loaded`].
    pub loaded: bool,
    /// As [`Query::diagonal`].
    pub diagonal: bool,
    /// As [`Query::any_angle`].
    pub any_angle: bool,
    /// As [`Query::budget`].
    pub budget: Option<u64>,
}

impl Default for Filter {
    fn default() -> Self {
        Self::from(&Query::new([0.0; 3], [0.0; 3]))
    }
}

impl From<&Query> for Filter {
    fn from(query: &Query) -> Self {
        Self {
            radius: query.radius,
            snap: query.snap,
            area_costs: query.area_costs.clone(),
            excluded_areas: query.excluded_areas.clone(),
            ignore: query.ignore.clone(),
            loaded: query.loaded,
            diagonal: query.diagonal,
            any_angle: query.any_angle,
            budget: query.budget,
        }
    }
}

impl Filter {
    /// The query for this agent's route between two places.
    pub fn query(&self, from: impl Into<Place>, to: impl Into<Place>) -> Query {
        let Self {
            radius,
            snap,
            area_costs,
            excluded_areas,
            ignore,
            loaded,
            diagonal,
            any_angle,
            budget,
        } = self.clone();
        Query {
            radius,
            snap,
            area_costs,
            excluded_areas,
            ignore,
            loaded,
            diagonal,
            any_angle,
            budget,
            ..Query::new(from, to)
        }
    }
}
