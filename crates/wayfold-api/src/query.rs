//! The JSON form of a [`Query`]. Defaults and ranges are the engine's, so they cannot drift.

use serde::Deserialize;
use wayfold::{DirectionsOptions, Filter, Order, Query};

use crate::filter::set;
use crate::json::{Fault, Quoted};
use crate::place::{PlaceJson, places};
use crate::smooth::SmoothJson;

/// What a route is asked for with, beside the keys of a filter.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "RouteRequest", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "RouteRequest"))]
pub(crate) struct QueryJson {
    from: PlaceJson,
    to: PlaceJson,
    /// Stops to pass on the way.
    via: Option<Vec<PlaceJson>>,
    /// In what order to pass them.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Order"))]
    order: Option<String>,
    /// Goals that would do as well. The route goes to the one that costs least to reach.
    other_goals: Option<Vec<PlaceJson>>,
    #[cfg_attr(feature = "typescript", ts(optional, type = "Algorithm"))]
    algorithm: Option<String>,
    /// When the goal cannot be reached, go to the reachable point nearest to it.
    partial: Option<bool>,
    /// Give a curve in place of corners.
    smooth: Option<SmoothJson>,
    /// Give the walking `time` too, and `directions` for a person.
    directions: Option<bool>,
    /// For those: metres a second. The default is 1.5.
    speed: Option<f64>,
    /// For those: whether the map's axes are left-handed, as Unity's are. By default the map says.
    left_handed: Option<bool>,
    /// Navmeshes: list the polygons crossed.
    polygons: Option<bool>,
    /// When the ends are on different islands, also find where those come closest.
    explain: Option<bool>,
    /// List what the search opened and closed.
    steps: Option<bool>,
}

impl QueryJson {
    pub(crate) fn lists_steps(&self) -> bool {
        self.steps == Some(true)
    }

    pub(crate) fn into_query(self, filter: &Filter) -> Result<Query, Fault> {
        let mut query: Query = filter.query(self.from.0, self.to.0);
        set(&mut query.via, self.via.map(places));
        set(&mut query.order, self.order.as_deref().map(order).transpose()?);
        set(&mut query.other_goals, self.other_goals.map(places));
        let algorithm = self.algorithm.map(|name| name.parse()).transpose();
        let unusable = |error| Fault::at("algorithm", format_args!("is unusable: {error}"));
        set(&mut query.algorithm, algorithm.map_err(unusable)?);
        query.smooth = self.smooth.and_then(|smooth| smooth.0);
        let mut directions = DirectionsOptions::default();
        set(&mut directions.speed, self.speed);
        directions.left_handed = self.left_handed;
        query.directions = (self.directions == Some(true)).then_some(directions);
        let extras = [("speed", self.speed.is_some()), ("left_handed", self.left_handed.is_some())];
        if let Some((key, _)) = extras.into_iter().find(|it| it.1 && self.directions.is_none()) {
            return Err(Fault::at(key, format_args!(r#"goes with "directions""#)));
        }
        set(&mut query.partial, self.partial);
        set(&mut query.polygons, self.polygons);
        set(&mut query.explain, self.explain);
        Ok(query)
    }
}

fn order(name: &str) -> Result<Order, Fault> {
    match name {
        "given" => Ok(Order::Given),
        "best" => Ok(Order::Best),
        "best_open" => Ok(Order::BestOpen),
        _ => Err(Fault::at(
            "order",
            format_args!(r#"must be "given", "best" or "best_open", not {}"#, Quoted(name)),
        )),
    }
}
