//! Random walkable points. Each is drawn evenly from somewhere larger, and thrown back until it
//! suits, so those that are kept are even too.

use crate::base::random::Random;
use crate::contract::Ball;
use crate::geometry::Spot;
use crate::kinds::MapView;
use crate::model::query::Role;
use crate::{Error, Filter, Point, Reason, Searcher, World, limits};

/// How many points are drawn for one that is walkable.
const MAX_DRAWS: usize = 100_000;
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
        if let Some(reason @ Reason::StartOffMap(_)) = self
            .find_path(
                &world.without_obstacles(),
                &Filter { ignore: Vec::new(), ..filter.clone() }.query(center, center),
            )?
            .reason()
        {
            return Ok(Err(reason.clone()));
        }
        let mut limited = filter.clone();
        for _ in 0..MAX_HALVINGS {
            for _ in 0..MAX_SEARCHES {
                let Some(point) =
                    self.draw(world, Some(Sphere { center, radius }), filter, &mut random)?
                else {
                    return Ok(Ok(None));
                };
                match self.is_reachable(world, center, point, &limited)? {
                    Ok(false) => {
                        limited.budget =
                            limited.budget.map(|budget| budget.saturating_sub(self.work()))
                    }
                    found => return Ok(found.map(|_| Some(point))),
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
            Ok((0..MAX_DRAWS)
                .find_map(|_| draw(random).filter(is_within))
                .map(|it| probe.up().point(it)))
        })
    }
}
