//! Exact any-angle search without an index.
//!
//! A* over cones of light (Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation
//! Mesh", 2017). A cone stands for all routes that leave its root inside it. Where a corner casts a
//! shadow, that corner becomes a root in its turn.
//!
//! Invariant: a corner becomes a root again only by a cheaper way or with a wider shadow (see
//! [`TurnCosts`]), so routes of equal cost cannot circle a vertex.

use super::sight::Cone;
use super::{
    Leg, Outcome, Score, Sight, Sightings, Turn, TurnCosts, Waypoint, estimate, joins_tail, ties,
};
use crate::base::open_list::OpenList;
use crate::base::work::{Exhausted, Work};
use crate::geometry::Vec2;
use crate::navmesh::mesh::Mesh;

/// Set in an open list id that names a root; clear in one that names a cone.
const ROOT: u32 = 1 << 31;

/// The start, or a corner and the way to it.
#[derive(Clone, Copy)]
struct Root {
    position: Vec2,
    score: Score,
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
    /// The score and the last root of the best route so far.
    best: (Score, u32),
    /// Where that route goes on in the tail.
    tail_start: usize,
}

impl Polyanya {
    /// Appends the corners of the shortest route to `waypoints`. `lower_bound` may know more than
    /// the straight line about how far a corner is from the goal. `tail` may be the last corners of a
    /// route that is known to be the shortest from each.
    pub(in crate::navmesh) async fn search(
        &mut self,
        mesh: &Mesh,
        (leg, tail): (Leg, &[Waypoint]),
        lower_bound: impl FnMut(Turn) -> f64,
        work: &mut Work,
        waypoints: &mut Vec<Waypoint>,
    ) -> Outcome {
        self.open.clear();
        self.roots.clear();
        self.cones.clear();

        self.turn_costs.reset(mesh);
        self.best = (f64::INFINITY.into(), 0);

        let pockets = leg.pockets(mesh);
        let mut search = Search {
            mesh,
            sight: Sight::along(mesh, leg, &pockets, &mut self.seen),
            leg,
            tail,
            lower_bound,
        };
        let mut progress = search.begin(self, work).map(|()| false);
        while let Ok(false) = progress {
            work.rest().await;
            progress = search.run(self, work);
        }
        let tail = &tail[self.tail_start.min(tail.len())..];
        let (outcome, mut last) = match progress {
            Ok(_) if self.best.0.cost.is_finite() => (Outcome::Found, self.best.1),
            Ok(_) => return Outcome::NoWay,
            Err(Exhausted) => (Outcome::Stopped, self.root_nearest(leg.goal.spot.plan)),
        };
        let first = waypoints.len();
        while let Root { turn: Some(turn), position, parent, .. } = self.roots[last as usize] {
            waypoints.push(Waypoint { position, edge: turn.edge });
            last = parent;
        }
        waypoints[first..].reverse();
        waypoints.extend(tail.iter().filter(|_| outcome == Outcome::Found));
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
    tail: &'a [Waypoint],
    lower_bound: F,
}

impl<F: FnMut(Turn) -> f64> Search<'_, F> {
    fn begin(&mut self, state: &mut Polyanya, work: &mut Work) -> Result<(), Exhausted> {
        let position = self.leg.start.spot.plan;
        state.roots.push(Root {
            position,
            score: Score::default(),
            bound: 0.0,
            parent: 0,
            turn: None,
        });
        self.sight.look_around(self.leg.start, &mut state.seen, work)?;
        self.file_sightings(state, 0, work)
    }

    /// Says whether the search is over, and not just its slice.
    fn run(&mut self, state: &mut Polyanya, work: &mut Work) -> Result<bool, Exhausted> {
        let may_win = |bound: f64, best: Score| bound <= ties::ceiling(best.cost);
        while let Some((_, id)) = state.open.pop().filter(|it| may_win(it.0, state.best.0)) {
            let number = if id & ROOT == 0 { state.cones[id as usize].1 } else { id & !ROOT };
            let root = state.roots[number as usize];
            if root.turn.is_some_and(|turn| state.turn_costs.is_beaten(turn, root.score.cost)) {
                continue;
            }
            match root.turn.filter(|_| id & ROOT != 0) {
                Some(turn) => {
                    let from = state.roots[root.parent as usize].position;
                    if self.finish_by_tail(state, number, from, turn) {
                        continue;
                    }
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

    /// Takes the tail from a root, and says whether that is on it.
    #[inline]
    fn finish_by_tail(&self, state: &mut Polyanya, number: u32, from: Vec2, turn: Turn) -> bool {
        let goal = self.leg.goal.spot.plan;
        let Some(at) = joins_tail(self.mesh, (self.tail, goal), from, turn.edge) else {
            return false;
        };
        let points = self.tail[at..].iter().map(|it| it.position).chain([goal]);
        let score = state.roots[number as usize].score.along(self.mesh, points);
        if score.beats(state.best.0) {
            (state.best, state.tail_start) = ((score, number), at + 1);
        }
        true
    }

    /// Puts what a root has just seen on the open list.
    #[inline]
    fn file_sightings(
        &mut self,
        state: &mut Polyanya,
        number: u32,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let root = state.roots[number as usize];
        let (goal, mut has_forked) = (self.leg.goal.spot.plan, false);
        let to = |end: Vec2| {
            root.score.plus(self.mesh, [root.position, end], root.position.distance(end))
        };
        while !state.seen.goal
            && let Some(cone) = state.seen.cones.pop()
        {
            // A lone cone has nothing to be ranked against, and nor has one that would be next.
            if !state.seen.cones.is_empty() || has_forked {
                has_forked = true;
                let through = estimate::through(self.mesh, root.position, &cone, goal);
                let bound = root.score.cost + through;
                if bound > root.bound {
                    state.open.push(bound, state.cones.len() as u32);
                    state.cones.push((cone, number));
                    work.open(cone.polygon.index());
                    continue;
                }
            }
            work.close(cone.polygon.index())?;
            self.sight.cross(root.position, &cone, &mut state.seen);
        }
        if state.seen.goal {
            if to(goal).beats(state.best.0) {
                (state.best, state.tail_start) = ((to(goal), number), usize::MAX);
            }
            // Nothing else through this root can beat the straight line.
            state.seen.clear();
            return Ok(());
        }
        for turn in state.seen.turns.drain(..) {
            let position = self.mesh.seat(turn.edge).0;
            let score = to(position);
            if state.turn_costs.offer(self.mesh, turn, score) {
                let rest = position.distance(goal).max((self.lower_bound)(turn));
                let bound = root.bound.max(score.cost + rest);
                state.open.push(bound, ROOT | state.roots.len() as u32);
                state.roots.push(Root { position, score, bound, parent: number, turn: Some(turn) });
            }
        }
        Ok(())
    }
}
