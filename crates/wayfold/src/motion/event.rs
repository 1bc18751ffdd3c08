//! What followers and agents report as they go.

/// Something that happened on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MotionEvent {
    /// The stop with this index, in `via` or in a patrol, was reached.
    Stop(usize),
    /// The link with this id was entered.
    LinkEntered(String),
    /// The link with this id was left.
    LinkLeft(String),
    /// The end was reached.
    Arrived,
    /// The agent that it was chasing, following or fleeing has been removed, so it is now idle.
    QuarryLost,
    /// A vehicle has loaded the order with this id.
    PickedUp(String),
    /// It has unloaded that.
    Delivered(String),
}

impl MotionEvent {
    /// The kind of event as front ends spell it, such as `link_entered`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Stop(_) => "stop",
            Self::LinkEntered(_) => "link_entered",
            Self::LinkLeft(_) => "link_left",
            Self::Arrived => "arrived",
            Self::QuarryLost => "quarry_lost",
            Self::PickedUp(_) => "picked_up",
            Self::Delivered(_) => "delivered",
        }
    }
}
