//! Where the start, the stops and the goal are shown, and how.

use wayfold::{Order, Place, Point, Query, Reason, Route, Up};

use crate::graph_layout::GraphLayout;
use crate::labels::Label;
use crate::numbers;
use crate::shapes::{Shape, arrowhead, direction, distance};
use crate::style::{self, Colour};
use crate::view::{Extent, Spot, View};

/// How far outside the map an end is still shown in its place, as a share of the map's longer side.
const NEARBY: f64 = 0.4;
/// How far outside the map the arrow to an end that is further off goes, as the same share.
const ARROW: f64 = 0.12;
/// Later stops have a marker but no label, unless they are at fault.
const MAX_LABELLED_STOPS: usize = 20;

pub(super) struct End {
    role: Role,
    /// The id of its node, if it was asked for by one.
    pub(super) id: Option<String>,
    /// Where its marker goes, in the plan axes.
    pub(super) plan: [f64; 2],
    height: f64,
    /// If it is the end that was not reached: the point that comes nearest to it.
    pub(super) nearest: Option<Point>,
    /// If it is too far off to show: the place on the map that its arrow points away from, and
    /// its distance from there.
    far: Option<([f64; 2], f64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Start,
    Stop(usize),
    Goal,
    OtherGoal(usize),
}

/// The start, the goal and then the stops: on the route where it reaches them, else as asked for.
pub(super) fn of(
    query: &Query,
    route: &Route,
    points: &[Point],
    graph: Option<&GraphLayout<'_>>,
    up: Up,
    ground: Extent,
) -> Vec<End> {
    let stops = query.via.iter().enumerate().map(|(index, place)| (Role::Stop(index), place));
    let others =
        query.other_goals.iter().enumerate().map(|(index, it)| (Role::OtherGoal(index), it));
    let places = [(Role::Start, &query.from), (Role::Goal, &query.to)]
        .into_iter()
        .chain(stops)
        .chain(others);
    let shortfall = shortfall(route, points);
    let ends = places.filter_map(|(role, place)| {
        let (id, point) = match place {
            Place::Node(id) => (Some(id.clone()), graph?.point_of(id)?),
            Place::Point(point) => (None, reached(query, route, role).unwrap_or(*point)),
            _ => return None,
        };
        let nearest = shortfall.filter(|(missed, _)| *missed == role).map(|(_, point)| point);
        Some(
            End { role, id, plan: up.plan(point), height: up.height(point), nearest, far: None }
                .within_reach(ground, up),
        )
    });
    ends.filter(|end| end.plan.iter().all(|value| value.is_finite())).collect()
}

fn reached(query: &Query, route: &Route, role: Role) -> Option<Point> {
    let path = route.path()?;
    let stop = |index: usize| {
        let turn = match query.order {
            Order::Given => index,
            _ => path.order.iter().position(|stop| *stop == index)?,
        };
        path.points.get(*path.stops.get(turn)?)
    };
    let is_the_end = route.reason().is_none() && role == goal(route);
    match role {
        Role::Start => path.points.first(),
        Role::Stop(index) => stop(index),
        Role::Goal if query.order == Order::BestOpen => stop(query.via.len()),
        Role::Goal | Role::OtherGoal(_) => path.points.last().filter(|_| is_the_end),
    }
    .copied()
}

/// The goal that the route makes for.
fn goal(route: &Route) -> Role {
    route.path().and_then(|path| path.other_goal).map_or(Role::Goal, Role::OtherGoal)
}

/// The end that was not reached, and the nearest that the map or the partial route comes to it.
fn shortfall(route: &Route, points: &[Point]) -> Option<(Role, Point)> {
    let target = route.reason()?.stop().map_or(goal(route), Role::Stop);
    match route {
        Route::Partial(..) => Some((target, *points.last()?)),
        Route::Unreachable(Reason::StartOffMap(off)) => Some((Role::Start, off.nearest)),
        Route::Unreachable(Reason::GoalOffMap(off)) => Some((target, off.nearest)),
        _ => None,
    }
}

impl End {
    /// This end, drawn in along its line to the map if showing it in place would dwarf the map.
    fn within_reach(self, ground: Extent, up: Up) -> Self {
        let longer = ground.size()[0].max(ground.size()[1]);
        let edge = [0, 1].map(|axis| self.plan[axis].clamp(ground.min[axis], ground.max[axis]));
        if distance(edge, self.plan) <= longer * NEARBY {
            return self;
        }
        let anchor = self.nearest.map_or(edge, |point| up.plan(point));
        let heading = direction(anchor, self.plan);
        let [across, along] = [0, 1].map(|axis| {
            let side = if heading[axis] < 0.0 { ground.min[axis] } else { ground.max[axis] };
            ((side - anchor[axis]).abs() + longer * ARROW) / heading[axis].abs()
        });
        let plan = [0, 1].map(|axis| anchor[axis] + heading[axis] * across.min(along));
        Self { plan, far: Some((anchor, distance(anchor, self.plan))), ..self }
    }

    pub(super) fn spot(&self, view: View) -> Spot {
        Spot { at: view.position(self.plan), height: self.height }
    }

    pub(super) fn marker(&self, view: View) -> Vec<Shape> {
        let centre = view.position(self.plan);
        if let Some((anchor, _)) = self.far {
            let [x, y] = direction(view.position(anchor), centre);
            let tip = [centre[0] + 8.0 * x, centre[1] + 8.0 * y];
            return vec![Shape::filled(arrowhead(tip, [x, y], 15.0), self.colour(), None)];
        }
        let (paper, colour) = (style::PAPER, self.colour());
        let rings: &[_] = match self.role {
            Role::Start => &[(8.0, paper), (6.0, colour)],
            Role::Stop(_) => &[(6.5, paper), (5.0, colour), (2.6, paper)],
            Role::Goal | Role::OtherGoal(_) => {
                &[(10.0, paper), (8.2, colour), (5.6, paper), (3.4, colour)]
            }
        };
        let disc = |&(radius, fill)| Shape::Disc { centre, radius, fill: Some(fill), stroke: None };
        rings.iter().map(disc).collect()
    }

    /// Its name, and where it is if that is `hidden`, lest it seem to be on the floor in sight.
    pub(super) fn label(&self, view: View, hidden: Option<&str>) -> Option<Label> {
        let mut text = match self.role {
            Role::Start => "start".to_owned(),
            Role::Goal => "goal".to_owned(),
            Role::Stop(MAX_LABELLED_STOPS..) | Role::OtherGoal(MAX_LABELLED_STOPS..)
                if self.nearest.is_none() =>
            {
                return None;
            }
            Role::Stop(index) => format!("via[{index}]"),
            Role::OtherGoal(index) => format!("other_goals[{index}]"),
        };
        if let Some(id) = &self.id {
            text = format!("{text}: {id}");
        }
        if let Some((_, metres)) = self.far {
            text = format!("{text}, {} away", numbers::distance(metres));
        } else if let Some(place) = hidden {
            text = format!("{text}, {place}");
        }
        Some(Label { at: view.position(self.plan), clearance: 10.0, text, colour: self.colour() })
    }

    fn colour(&self) -> Colour {
        match self.role {
            _ if self.nearest.is_some() => style::FAULT,
            Role::Start => style::START,
            Role::Stop(_) => style::ROUTE,
            Role::Goal | Role::OtherGoal(_) => style::INK,
        }
    }
}
