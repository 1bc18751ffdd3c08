//! The states that an agent reports.

/// What an [`Agent`](crate::Agent) is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no task.
    Idle,
    /// It is on its way.
    Moving,
    /// It stands for now: for a route, behind an obstacle or another agent, or in a pause. One that others have held up
    /// for some seconds has a [`reason`](crate::Agent::reason).
    Waiting,
    /// It is between the ends of a link.
    OnLink,
    /// It is at its goal, or as near to its quarry, or as far from a threat, as it was asked to be.
    Arrived,
    /// It cannot go on, and has a [`reason`](crate::Agent::reason). It tries again when the world changes.
    Blocked,
}

impl AgentState {
    /// The state as front ends spell it, such as `on_link`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Moving => "moving",
            Self::Waiting => "waiting",
            Self::OnLink => "on_link",
            Self::Arrived => "arrived",
            Self::Blocked => "blocked",
        }
    }
}
