//! How large and how nimble an agent is, as far as that changes the ground of a map.

use crate::{AgentSize, Limit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AgentShape {
    pub(crate) size: AgentSize,
    pub(crate) climb: f64,
    pub(crate) slope: f64,
}

impl AgentShape {
    pub(crate) fn is_stopped_by(&self, limit: Limit) -> bool {
        limit.stops(self.size.height, self.climb, self.slope)
    }
}
