//! The obstacles that a path meets, and where along it.

use super::World;
use crate::base::registry::Entry;
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::contract::PlacedObstacle;
use crate::geometry::Spot;
use crate::model::areas::AreaCosts;
use crate::{Path, Place};

/// So many tests of an obstacle against a point of a path take about as long as a step of a search.
const TESTS_A_STEP: usize = 16;
/// Obstacles that are nearer than this along a path, in metres, may count as one group.
const SHORTEST_GAP: f64 = 0.01;

type Placed = Entry<PlacedObstacle>;

/// A part of a path, and the ids of the obstacles on it.
#[derive(Default)]
pub(crate) struct Stretch {
    /// `None` at the start of the path.
    pub(crate) start: Option<Place>,
    pub(crate) obstacles: Vec<String>,
}

/// A run of a path's points, or on a graph of its nodes.
struct Run {
    /// The index of the first.
    first: usize,
    /// On a graph, just those of the path's ends that it has.
    spots: Vec<Spot>,
    nodes: Vec<usize>,
}

struct Divider<'a> {
    world: &'a World,
    path: &'a Path,
    radius: Option<f64>,
    stretches: Vec<Stretch>,
    /// Where the next stretch starts, if the last one is complete.
    next_start: Option<Place>,
}

impl World {
    /// The ids, in order, of those that touch `path`, or may, and that block or mark an excluded area.
    pub(crate) fn obstacles_along(
        &self,
        path: &Path,
        radius: Option<f64>,
        area_costs: &AreaCosts,
    ) -> Vec<String> {
        let met = self.met(&self.run_of(path), self.barring(area_costs), radius);
        let mut ids: Vec<String> = met.iter().map(|it| it.id.to_string()).collect();
        ids.arrange();
        ids
    }

    /// The same obstacles in turn along `path`, which is divided wherever it is open between them.
    /// There is always one stretch. An obstacle may be on several.
    pub(crate) async fn stretches_along(
        &self,
        path: &Path,
        radius: Option<f64>,
        area_costs: &AreaCosts,
        work: &mut Work,
    ) -> Result<Vec<Stretch>, Exhausted> {
        let stretches = vec![Stretch::default()];
        let mut divider = Divider { world: self, path, radius, stretches, next_start: None };
        let mut run = self.run_of(path);
        let suspects = divider.met(&run, &Vec::from_iter(self.barring(area_costs)), work)?;
        if !run.nodes.is_empty() && run.spots.len() > 2 {
            run.spots.drain(1..run.spots.len() - 1);
        }
        let mut waiting = vec![(run, suspects)];
        while let Some((run, suspects)) = waiting.pop() {
            work.rest().await;
            divider.reach(&run, &suspects, work)?;
            let halves =
                if suspects.len() > 1 { divider.halves(&run, &suspects, work)? } else { None };
            let Some([first, second]) = halves else {
                divider.add(&suspects);
                continue;
            };
            for half in [second, first] {
                let met = divider.met(&half, &suspects, work)?;
                waiting.push((half, met));
            }
        }
        Ok(divider.stretches)
    }

    fn barring(&self, area_costs: &AreaCosts) -> impl Iterator<Item = &Placed> {
        let all = self.stored.obstacles.iter().filter(|it| !it.value.obstacle.marks_lane());
        all.filter(|it| it.value.obstacle.area.is_none_or(|area| area_costs.excludes(area)))
    }

    fn run_of(&self, path: &Path) -> Run {
        let spots = path.points.iter().map(|&point| self.map.up().spot(point)).collect();
        Run { first: 0, spots, nodes: path.nodes.indices().collect() }
    }

    fn met<'a>(
        &self,
        run: &Run,
        obstacles: impl Iterator<Item = &'a Placed>,
        radius: Option<f64>,
    ) -> Vec<&'a Placed> {
        let mut nodes = run.nodes.clone();
        nodes.arrange();
        obstacles
            .filter(|it| self.live.meets(&it.value.cover, &run.spots, &nodes, radius))
            .collect()
    }
}

impl Divider<'_> {
    fn met<'a>(
        &self,
        run: &Run,
        obstacles: &[&'a Placed],
        work: &mut Work,
    ) -> Result<Vec<&'a Placed>, Exhausted> {
        let tests = obstacles.len() as u64 * (1 + run.spots.len() as u64);
        work.spend(tests.div_ceil(TESTS_A_STEP as u64))?;
        Ok(self.world.met(run, obstacles.iter().copied(), self.radius))
    }

    /// Notes that `run` is next, and that a stretch can start there if that place is open.
    fn reach(&mut self, run: &Run, suspects: &[&Placed], work: &mut Work) -> Result<(), Exhausted> {
        // A graph's route can change only at a node, so there every node will do.
        let start = match run.nodes[..] {
            [] => {
                let spot = Run { spots: vec![run.spots[0]], nodes: Vec::new(), ..*run };
                let is_open = self.met(&spot, suspects, work)?.is_empty();
                is_open.then(|| self.world.map.up().point(spot.spots[0]).into())
            }
            _ => self.path.nodes.get(run.first).map(Place::from),
        };
        self.next_start = start.or(self.next_start.take());
        Ok(())
    }

    /// They share a point or a node. `None` if there is no open place to find inside.
    fn halves(
        &self,
        run: &Run,
        suspects: &[&Placed],
        work: &mut Work,
    ) -> Result<Option<[Run; 2]>, Exhausted> {
        let part = |first, spots: &[Spot], nodes: &[usize]| Run {
            first: run.first + first,
            spots: spots.to_vec(),
            nodes: nodes.to_vec(),
        };
        Ok(match (&run.spots[..], &run.nodes[..]) {
            (spots, nodes @ [_, _, _, ..]) => {
                let at = nodes.len() / 2;
                let start = usize::from(run.first == 0).min(spots.len());
                let (start, end) = spots.split_at(start);
                Some([part(0, start, &nodes[..=at]), part(at, end, &nodes[at..])])
            }
            (spots @ [_, _, _, ..], []) => {
                let at = spots.len() / 2;
                Some([part(0, &spots[..=at], &[]), part(at, &spots[at..], &[])])
            }
            (&[a, b], []) => {
                let is_link =
                    self.path.links.binary_search_by_key(&run.first, |it| it.point).is_ok();
                let at_start = self.met(&part(0, &[a], &[]), suspects, work)?;
                let is_covered = !self.met(&part(0, &[b], &[]), &at_start, work)?.is_empty();
                let middle = a.lerp(b, 0.5);
                (!is_link && !is_covered && a.plan.distance(b.plan) > SHORTEST_GAP)
                    .then(|| [part(0, &[a, middle], &[]), part(0, &[middle, b], &[])])
            }
            _ => None,
        })
    }

    fn add(&mut self, suspects: &[&Placed]) {
        if suspects.is_empty() {
            return;
        }
        let is_taken = self.stretches.last().is_some_and(|it| !it.obstacles.is_empty());
        let start = self.next_start.take().filter(|_| is_taken);
        self.stretches.extend(start.map(|it| Stretch { start: Some(it), obstacles: Vec::new() }));
        if let Some(last) = self.stretches.last_mut() {
            last.obstacles.extend(suspects.iter().map(|it| it.id.to_string()));
        }
    }
}
