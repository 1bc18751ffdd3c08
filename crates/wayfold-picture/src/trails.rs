//! The layer that shows where agents have walked.

use wayfold::{Agent, AgentState, Point};

use crate::labels::Label;
use crate::numbers::{count, grouped};
use crate::page::{Layer, Swatch};
use crate::shapes::Shape;
use crate::sight::{Sight, Stretches};
use crate::style::{self, Colour};
use crate::view::View;

/// A trail keeps a point when its agent is this many radii from the last one.
const SPACING: f64 = 0.5;
/// With more agents than this, names would hide the trails.
const MAX_NAMED: usize = 12;

/// Where one agent has been, for [`draw_trails`](crate::draw_trails).
#[derive(Clone, Debug)]
pub struct Trail {
    id: String,
    radius: f64,
    state: AgentState,
    /// At least two. The last is where it is now.
    points: Vec<Point>,
}

impl Trail {
    /// A trail that starts where `agent` is.
    pub fn new(agent: &Agent) -> Self {
        let (id, radius) = (agent.id().to_owned(), agent.options().body_radius());
        Self { id, radius, state: agent.state(), points: vec![agent.pose().position; 2] }
    }

    /// Adds where `agent` has got to. Call it after each step.
    pub fn extend(&mut self, agent: &Agent) {
        let (position, last) = (agent.pose().position, self.points.len() - 1);
        let kept = self.points[last - 1];
        let squared: f64 = position.iter().zip(kept).map(|(a, b)| (a - b) * (a - b)).sum();
        self.points[last] = position;
        if squared.sqrt() > (SPACING * self.radius).max(0.01) {
            self.points.push(position);
        }
        self.state = agent.state();
    }
}

pub(crate) fn caption(trails: &[Trail]) -> (String, Colour) {
    let share = |state| trails.iter().filter(|trail| trail.state == state).count();
    let (agents, arrived) = (count(trails.len(), "agent"), grouped(share(AgentState::Arrived)));
    match share(AgentState::Blocked) {
        0 => (format!("{agents}: {arrived} arrived"), style::ROUTE),
        blocked => {
            (format!("{agents}: {arrived} arrived, {} blocked", grouped(blocked)), style::FAULT)
        }
    }
}

/// Draws each trail in a colour of its own, as far as they go round, and gives their labels.
pub(crate) fn draw(
    trails: &[Trail],
    view: View,
    sight: &impl Sight,
    layer: &mut Layer,
) -> Vec<Label> {
    let is_named = trails.len() <= MAX_NAMED;
    let width = if is_named { 2.4 } else { 1.2 };
    let dashed = |colour: Colour| colour.pen(width).dashed(3.0, 4.5);
    let colours = || style::TRAILS.into_iter().cycle();
    let mut is_any_hidden = false;
    for (turn, colour) in colours().take(style::TRAILS.len().min(trails.len())).enumerate() {
        let spots = |trail: &Trail| Vec::from_iter(trail.points.iter().map(|it| view.spot(*it)));
        let lines =
            Vec::from_iter(trails.iter().skip(turn).step_by(style::TRAILS.len()).map(spots));
        let Stretches { seen, hidden } = Stretches::of(&lines, |samples| sight.hidden(samples));
        is_any_hidden |= !hidden.is_empty();
        layer.shapes.push(Shape::stroked(hidden, dashed(colour)));
        layer.shapes.push(Shape::stroked(seen, colour.faded(215).pen(width)));
    }

    let mut labels = Vec::new();
    for (trail, colour) in trails.iter().zip(colours()) {
        let [start, end] = [0, trail.points.len() - 1].map(|at| view.spot(trail.points[at]).at);
        let radius = (trail.radius * view.scale).max(1.5 * width);
        let is_blocked = trail.state == AgentState::Blocked;
        let rim = if is_blocked { style::FAULT.pen(2.6) } else { style::PAPER.pen(1.0) };
        let (paper, pen) = (Some(style::PAPER), Some(colour.pen(width / 1.5)));
        layer.shapes.extend([
            Shape::Disc { centre: start, radius: 1.5 * width, fill: paper, stroke: pen },
            Shape::Disc { centre: end, radius, fill: Some(colour), stroke: Some(rim) },
        ]);
        let text = if is_blocked { format!("{}, blocked", trail.id) } else { trail.id.clone() };
        labels.extend(is_named.then_some(Label { at: end, clearance: radius, text, colour }));
    }

    if !trails.is_empty() {
        layer.explain(Swatch::Ring(style::MUTED.pen(1.6)), "start");
        layer.explain(Swatch::Line(style::MUTED.pen(2.4)), "trail");
        layer.explain(Swatch::Dot(style::MUTED), "agent at the end");
    }
    if is_any_hidden {
        let label = format!("trail {}", sight.hidden_means());
        layer.explain(Swatch::Line(dashed(style::MUTED)), label);
    }
    if trails.iter().any(|trail| trail.state == AgentState::Blocked) {
        layer.explain(Swatch::Ring(style::FAULT.pen(2.6)), "blocked");
    }
    labels
}
