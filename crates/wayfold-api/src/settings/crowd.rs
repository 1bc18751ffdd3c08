//! The JSON form of [`CrowdOptions`].

use serde::{Deserialize, Serialize};
use wayfold::CrowdOptions;

use crate::filter::set;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = r#"an object such as {"seed": 7}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CrowdOptions", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CrowdOptions"))]
pub(crate) struct CrowdJson {
    /// About the most search steps in one step of the crowd. The default is 20,000.
    #[serde(skip_serializing_if = "Option::is_none")]
    work_budget: Option<u64>,
    /// The least seconds between two routes for one task. The default is 0.5.
    #[serde(skip_serializing_if = "Option::is_none")]
    replan_interval: Option<f64>,
    /// Graphs: the least metres between vehicles that queue in a lane. The default is 0.25.
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<f64>,
    /// Graphs: the vehicles are real ones, and this many metres are released ahead of each.
    #[serde(skip_serializing_if = "Option::is_none")]
    release: Option<f64>,
    /// Wandering agents draw their goals from this and their ids.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    /// Whether walkers take another way when that is quicker than a queue. The default is true.
    #[serde(skip_serializing_if = "Option::is_none")]
    avoid_jams: Option<bool>,
}

impl From<CrowdJson> for CrowdOptions {
    fn from(json: CrowdJson) -> Self {
        let mut options = Self::default();
        set(&mut options.work_budget, json.work_budget);
        set(&mut options.replan_interval, json.replan_interval);
        set(&mut options.gap, json.gap);
        options.release = json.release;
        set(&mut options.seed, json.seed);
        set(&mut options.avoid_jams, json.avoid_jams);
        options
    }
}

impl From<&CrowdOptions> for CrowdJson {
    fn from(options: &CrowdOptions) -> Self {
        Self {
            work_budget: Some(options.work_budget),
            replan_interval: Some(options.replan_interval),
            gap: Some(options.gap),
            release: options.release,
            seed: Some(options.seed),
            avoid_jams: Some(options.avoid_jams),
        }
    }
}
