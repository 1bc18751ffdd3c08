//! The commands that only a crowd on a graph takes.

use serde::Deserialize;
use serde::de::Error as _;
use wayfold::{Crowd, Error, FleetReport, TransportOrder, Whereabouts};

use crate::json::Fault;
use crate::place::PlaceJson;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FleetCommand {
    PutOrder(String, TransportOrder),
    RemoveOrder(String),
    Hold(String, f64),
    Locate(String, Whereabouts),
    Report,
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"id": "o1", "pickup": "Dock", "dropoff": "Store"}"#)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "TransportOrder", optional_fields)
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "TransportOrder"))]
pub(crate) struct OrderJson {
    id: String,
    pickup: PlaceJson,
    dropoff: PlaceJson,
    /// The seconds that the vehicle stays at each end. The default is 0.
    dwell: Option<f64>,
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"id": "v3", "seconds": 20}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Hold", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Hold"))]
pub(crate) struct HoldJson {
    id: String,
    /// Without it, the vehicle has broken down. 0 lets it go on.
    seconds: Option<f64>,
}

/// Where a real vehicle has got to. It has `sequence` or `position`.
#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"id": "v3", "sequence": 7}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Whereabouts", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Whereabouts"))]
pub(crate) struct WhereaboutsJson {
    id: String,
    /// That of the last waypoint that it has come to.
    sequence: Option<u64>,
    /// A node or a point of its base.
    position: Option<PlaceJson>,
}

impl From<OrderJson> for FleetCommand {
    fn from(json: OrderJson) -> Self {
        let mut order = TransportOrder::new(json.pickup.0, json.dropoff.0);
        order.dwell = json.dwell.unwrap_or(0.0);
        Self::PutOrder(json.id, order)
    }
}

impl From<HoldJson> for FleetCommand {
    fn from(HoldJson { id, seconds }: HoldJson) -> Self {
        Self::Hold(id, seconds.unwrap_or(f64::INFINITY))
    }
}

impl WhereaboutsJson {
    pub(crate) fn into_command(self) -> Result<FleetCommand, Fault> {
        match (self.sequence, self.position) {
            (Some(sequence), None) => {
                Ok(FleetCommand::Locate(self.id, Whereabouts::Sequence(sequence)))
            }
            (None, Some(place)) => Ok(FleetCommand::Locate(self.id, Whereabouts::At(place.0))),
            _ => Err(Fault::custom(r#"must have just one of "sequence" and "position""#)
                .within("report_agent")),
        }
    }
}

impl FleetCommand {
    /// Gives the report, if that is what it asks for.
    pub(crate) fn perform(&self, crowd: &mut Crowd) -> Result<Option<FleetReport>, Error> {
        match self {
            Self::PutOrder(id, order) => crowd.put_order(id, order.clone())?,
            Self::RemoveOrder(id) => crowd.remove_order(id)?,
            Self::Hold(id, seconds) => crowd.hold_agent(id, *seconds)?,
            Self::Locate(id, at) => crowd.report_agent(id, at)?,
            Self::Report => return crowd.fleet_report().map(Some),
        }
        Ok(None)
    }
}
