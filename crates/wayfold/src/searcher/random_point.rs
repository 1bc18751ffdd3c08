//! Random walkable points. Each is drawn evenly from somewhere larger, and thrown back until it
//! suits, so those that are kept are even too.

use crate::base::random::Random;
use crate::base::work;
use crate::contract::Ball;
use crate::geometry::Spot;
use crate::kinds::MapView;
use crate::model::query::Role;
use crate::{Error, Filter, OverBudget, Point, Reason, Searcher, World, limits};

/// How many points are drawn for one that is walkable.
const MAX_DRAWS: u64 = 100_000;
/// So many that are thrown back count as one step of the budget.
const DRAWS_A_STEP: u64 = 16;
/// After this many that cannot be reached, the radius is halved. So it is only where less than
/// about a twentieth of the ground in the sphere can be reached that near points are favoured.
const MAX_SEARCHES: usize = 64;
const MAX_HALVINGS: usize = 12;

/// All that is within a distance of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    /// The point.
    pub center: Point,
    /// The distance, in 3D.
    pub radius: f64,
}

impl Searcher {
    /// A walkable point, with an even chance by area in plan view, or on a graph by length. The same
    /// `seed` gives the same point.
    ///
    /// With `within`, the point is in that sphere and a route leads to it from the centre. It is
    /// `None` if there is no such point. The inner error says that the centre is off the map, or
    /// that the budget ran out.
    ///
    /// # Errors
    /// As [`find_path`](Self::find_path).
    pub fn random_point(
        &mut self,
        world: &World,
        seed: u64,
        within: Option<Sphere>,
        filter: &Filter,
    ) -> Result<Result<Option<Point>, Reason>, Error> {
        // Near seeds must not give near streams.
        let mut random = Random::new(Random::new(seed).bits());
        let Some(Sphere { center, mut radius }) = within else {
            return self.draw(world, None, filter, &mut random).map(Ok);
        };
        if let Some(fault) = limits::distance_fault("the radius of the sphere", radius) {
            return Err(Error::query(fault));
        }
        let staying = Filter { ignore: Vec::new(), ..filter.clone() }.query(center, center);
        if let Some(reason @ Reason::StartOffMap(_)) =
            self.find_path(&world.without_obstacles(), &staying)?.reason()
        {
            return Ok(Err(reason.clone()));
        }
        self.work.restart(filter.budget, false);
        let asked = filter.query(center, center);
        let world = &*match work::finish(self.scratch.world_for(
            world,
            (&asked, super::asked_world::Wanted::Ground),
            &mut self.work,
        ))? {
            Ok(world) => world,
            Err(reason) => return Ok(Err(reason)),
        };
        let (filter, budget) = (&staying.filter, filter.budget.unwrap_or(u64::MAX));
        for _ in 0..MAX_HALVINGS {
            // The first usually does. Each list of points costs a look at all that is in the sphere.
            for count in [1, MAX_SEARCHES - 1] {
                let within = Some(Sphere { center, radius });
                let (points, misses) = self.draw_many(world, within, filter, &mut random, count)?;
                if self.work.spend(misses / DRAWS_A_STEP).is_err() {
                    return Ok(Err(Reason::Budget(OverBudget { budget, stop: None })));
                }
                for &point in &points {
                    let query = filter.query(center, point);
                    match work::finish(self.scratch.is_reachable(world, &query, &mut self.work))? {
                        Ok(false) => {}
                        found => return Ok(found.map(|_| Some(point))),
                    }
                }
                if points.len() < count {
                    return Ok(Ok(None));
                }
            }
            radius /= 2.0;
        }
        Ok(Ok(None))
    }

    pub(crate) fn draw(
        &mut self,
        world: &World,
        within: Option<Sphere>,
        filter: &Filter,
        random: &mut Random,
    ) -> Result<Option<Point>, Error> {
        Ok(self.draw_many(world, within, filter, random, 1)?.0.pop())
    }

    /// Up to `count` points, and how many more were thrown back.
    fn draw_many(
        &mut self,
        world: &World,
        within: Option<Sphere>,
        filter: &Filter,
        random: &mut Random,
        count: usize,
    ) -> Result<(Vec<Point>, u64), Error> {
        let affordable = self.work.left().saturating_mul(DRAWS_A_STEP);
        self.probe(world, filter, |probe| {
            let centre = probe.spot(Role::Start, within.map_or([0.0; 3], |it| it.center))?;
            let ball = within.map(|it| Ball { centre, radius: it.radius });
            let draw = match &probe.view {
                MapView::Surface(surface) => surface.draw(ball),
                #[cfg(feature = "graph")]
                MapView::Lanes(graph) => graph.draw(ball),
            };
            let is_within =
                |spot: &Spot| ball.is_none_or(|it| spot.distance(it.centre) <= it.radius);
            let (mut points, mut misses) = (Vec::new(), 0);
            // The budget is paid afterwards, so it is passed by one point's draws at most.
            while points.len() < count
                && (points.is_empty() || misses < affordable.saturating_add(DRAWS_A_STEP))
            {
                let hit = (0..MAX_DRAWS).find_map(|at| Some((at, draw(random).filter(is_within)?)));
                misses += hit.map_or(MAX_DRAWS, |it| it.0);
                let Some((_, spot)) = hit else { break };
                points.push(probe.up().point(spot));
            }
            Ok((points, misses))
        })
    }
}
