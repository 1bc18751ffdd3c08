//! Exact any-angle search without an index.
//!
//! A* over cones of light (Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation
//! Mesh", 2017). A cone stands for all routes that leave its root inside it. Where a corner casts a
//! shadow, that corner becomes a root in its turn.
//!
//! Invariant: a corner becomes a root again only by a cheaper way or with a wider shadow (see
//! [`TurnCosts`]), so routes of equal cost cannot circle a vertex.

use super::sight::Cone;
use super::{Leg, Outcome, Sight, Sightings, Turn, TurnCosts, Waypoint, estimate};
use crate::base::open_list::OpenList;
use crate::base::work::{Exhausted, Work};
use crate::geometry::Vec2;
use crate::navmesh::mesh::{CornerId, Mesh};

/// Set in an open list id that names a root; clear in one that names a cone.
const ROOT: u32 = 1 << 31;

/// The start, or a corner and the way to it.
#[derive(Clone, Copy)]
struct Root {
    position: Vec2,
    cost: f64,
    /// No route through this root costs less.
    bound: f64,
    parent: u32,
    turn: Option<Turn>,
}

#[derive(Default)]
pub(in crate::navmesh) struct Polyanya {
    open: OpenList,
    roots: Vec<Root>,
    cones: Vec<(Cone, u32)>,
    turn_costs: TurnCosts,
    seen: Sightings,
    /// The cost and the last root of the best route so far.
    best: (f64, u32),
}

impl Polyanya {
    /// Appends the corners of the shortest route to `waypoints`. `lower_bound` may know more than
    /// the straight line about how far a corner is from the goal.
    pub(in crate::navmesh) async fn search(
        &mut self,
        mesh: &Mesh,
        leg: Leg,
        lower_bound: impl Fn(CornerId) -> f64,
        work: &mut Work,
        waypoints: &mut Vec<Waypoint>,
    ) -> Outcome {
        self.open.clear();
        self.roots.clear();
        self.cones.clear();

        self.turn_costs.reset(mesh);
        self.best = (f64::INFINITY, 0);

        let search =
            Search { mesh, sight: Sight::along(mesh, leg, &mut self.seen), leg, lower_bound };
        let mut progress = search.begin(self, work).map(|()| false);
        while let Ok(false) = progress {
            work.rest().await;
            progress = search.run(self, work);
        }
        let (outcome, mut last) = match progress {
            Ok(_) if self.best.0.is_finite() => (Outcome::Found, self.best.1),
            Ok(_) => return Outcome::NoWay,
            Err(Exhausted) => (Outcome::Stopped, self.root_nearest(leg.goal.spot.plan)),
        };
        let first = waypoints.len();
        while let Root { turn: Some(turn), position, parent, .. } = self.roots[last as usize] {
            waypoints.push(Waypoint { position, edge: turn.edge });
            last = parent;
        }
        waypoints[first..].reverse();
        outcome
    }

    fn root_nearest(&self, goal: Vec2) -> u32 {
        let distances = self.roots.iter().map(|root| (root.position - goal).length_squared());
        distances.zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, root)| root)
    }
}

struct Search<'a, F> {
    mesh: &'a Mesh,
    sight: Sight<'a, false>,
    leg: Leg,
    lower_bound: F,
}

impl<F: Fn(CornerId) -> f64> Search<'_, F> {
    fn begin(&self, state: &mut Polyanya, work: &mut Work) -> Result<(), Exhausted> {
        let position = self.leg.start.spot.plan;
        state.roots.push(Root { position, cost: 0.0, bound: 0.0, parent: 0, turn: None });
        self.sight.look_around(self.leg.start, &mut state.seen, work)?;
        self.file_sightings(state, 0, work)
    }

    /// Says whether the search is over, and not just its slice.
    fn run(&self, state: &mut Polyanya, work: &mut Work) -> Result<bool, Exhausted> {
        while let Some((_, id)) = state.open.pop().filter(|&(bound, _)| bound < state.best.0) {
            let number = if id & ROOT == 0 { state.cones[id as usize].1 } else { id & !ROOT };
            let root = state.roots[number as usize];
            if root.turn.is_some_and(|turn| state.turn_costs.is_beaten(turn, root.cost)) {
                continue;
            }
            match root.turn.filter(|_| id & ROOT != 0) {
                Some(turn) => {
                    let from = state.roots[root.parent as usize].position;
                    self.sight.look_round(turn, from, &mut state.seen, work)?;
                }
                None => state.seen.cones.push(state.cones[id as usize].0),
            }
            self.file_sightings(state, number, work)?;
            if work.is_due() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Puts what a root has just seen on the open list.
    #[inline]
    fn file_sightings(
        &self,
        state: &mut Polyanya,
        number: u32,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let root = state.roots[number as usize];
        let goal = self.leg.goal.spot.plan;
        // A lone cone has nothing to be ranked against, so it skips the open list.
        while let [cone] = state.seen.cones[..]
            && !state.seen.goal
        {
            work.close(cone.polygon.index())?;
            state.seen.cones.clear();
            self.sight.cross(root.position, &cone, &mut state.seen);
        }
        if state.seen.goal {
            let cost = root.cost + root.position.distance(goal);
            if cost < state.best.0 {
                state.best = (cost, number);
            }
            // Nothing else through this root can beat the straight line.
            state.seen.clear();
            return Ok(());
        }
        for cone in state.seen.cones.drain(..) {
            let bound = root.cost + estimate::through(self.mesh, root.position, &cone, goal);
            state.open.push(bound.max(root.bound), state.cones.len() as u32);
            state.cones.push((cone, number));
            work.open(cone.polygon.index());
        }
        for turn in state.seen.turns.drain(..) {
            let position = self.mesh.seat(turn.edge).0;
            let cost = root.cost + root.position.distance(position);
            if state.turn_costs.offer(self.mesh, turn, cost) {
                let bound = cost + position.distance(goal).max((self.lower_bound)(turn.corner));
                state.open.push(bound, ROOT | state.roots.len() as u32);
                state.roots.push(Root { position, cost, bound, parent: number, turn: Some(turn) });
            }
        }
        Ok(())
    }
}
