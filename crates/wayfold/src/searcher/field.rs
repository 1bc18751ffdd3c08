//! How far everywhere is from the nearest of some goals.

use std::cmp::Ordering;

use super::Searcher;
use crate::base::features::HAS_MANY_GOALS;
use crate::base::sort::Sort;
use crate::base::work;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Box3, Spot};
use crate::kinds::MapView;
use crate::limits::{self, MAX_FIELD_POINTS};
use crate::model::goal;
use crate::model::query::Role;
use crate::probe::Probe;
use crate::{Error, Filter, Goal, OverBudget, Place, Reason, World};

/// Testing a point against this many regions counts as a step.
const REGIONS_A_STEP: u64 = 16;

/// Where a [`DistanceField`] is measured.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Samples {
    /// On a square lattice on every storey, of which at most about this many points would fill the map's bounds. On a
    /// graph, at every node. The default is 10,000.
    Everywhere(usize),
    /// The same, this many metres apart. On a grid that is rounded to whole cells.
    Spaced(f64),
    /// At these places.
    At(Vec<Place>),
}

impl Default for Samples {
    fn default() -> Self {
        Self::Everywhere(10_000)
    }
}

/// The answer of [`Searcher::distance_field`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DistanceField {
    /// Where it was measured.
    pub points: Vec<Place>,
    /// For each, the cost of the best route to any goal, and the index of that goal. `None` where there is no way.
    pub costs: Vec<Option<(f64, usize)>>,
    /// The metres between the points, if they are on a lattice.
    pub spacing: Option<f64>,
}

impl Searcher {
    /// The cost from many places to the cheapest of `goals`, by one search. A region may be entered up to a
    /// quarter of a metre from the best place. The inner error is that no goal is on the map, or that
    /// the filter's budget ran out.
    ///
    /// ```
    /// # use wayfold::*;
    /// # let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
    /// let exits = [[0.5, 0.0, 0.5], [8.5, 0.0, 0.5]].map(Goal::from);
    /// let desks = Samples::At(vec![[6.5, 0.0, 0.5].into()]);
    /// let field = Searcher::new().distance_field(&world, &exits, &desks, &Filter::default())?;
    /// assert_eq!(field.expect("there is no budget").costs, [Some((2.0, 1))]);
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`find_path`](Self::find_path), and if there would be too many points.
    pub fn distance_field(
        &mut self,
        world: &World,
        goals: &[Goal],
        samples: &Samples,
        filter: &Filter,
    ) -> Result<Result<DistanceField, Reason>, Error> {
        if !HAS_MANY_GOALS {
            return Err(Error::left_out("the question is for a distance field", "navmesh"));
        }
        goal::check(goals, |_, _| Ok(()))?;
        let ((places, owners), (points, spacing), regions) =
            self.probe(world, filter, |probe| {
                let regions =
                    goals.iter().enumerate().filter_map(|(at, it)| Some((at, probe.region(it)?)));
                let regions = Vec::from_iter(regions);
                Ok((probe.places_of(goals), sample(probe, samples)?, regions))
            })?;
        self.work.restart(filter.budget, false);
        // The goals are starts too, which shows whether any is on the map.
        let (query, starts) = (filter.query([0.0; 3], [0.0; 3]), [&points[..], &places].concat());
        let flood = self.scratch.flood(world, &query, [&places, &starts], false, &mut self.work);
        let found = work::finish(flood)?.ok();
        let tests = (points.len() * regions.len()) as u64 / REGIONS_A_STEP;
        let Some(descents) = found.filter(|_| self.work.spend(tests).is_ok()) else {
            let budget = filter.budget.unwrap_or(u64::MAX);
            return Ok(Err(Reason::Budget(OverBudget { budget, stop: None })));
        };
        if descents[points.len()..].iter().all(Option::is_none) {
            let stray =
                self.find_path(world, &filter.query(places[0].clone(), places[0].clone()))?;
            if let Some(Reason::StartOffMap(off)) = stray.reason() {
                return Ok(Err(Reason::GoalOffMap(off.clone())));
            }
        }
        let costs = points.iter().zip(descents).map(|(place, descent)| {
            let spot = if let Place::Point(point) = place {
                Some(world.map().up().spot(*point))
            } else {
                None
            };
            let inside = regions.iter().find(|it| spot.is_some_and(|spot| it.1.covers(spot)));
            inside.map(|it| (0.0, it.0)).or(descent.map(|it| (it.cost + 0.0, owners[it.goal])))
        });
        Ok(Ok(DistanceField { costs: costs.collect(), points, spacing }))
    }
}

fn sample(probe: &Probe, samples: &Samples) -> Result<(Vec<Place>, Option<f64>), Error> {
    let (up, bounds) = (probe.up(), probe.world.map().bounds());
    let region =
        Box3::around([bounds.min, bounds.max].map(|it| up.spot(it))).grown(GRAZE, 1.0, 1.0);
    let size = [0, 1].map(|axis| region.max[axis] - region.min[axis]);
    let spacing = match samples {
        Samples::At(places) => {
            limits::check_count("points", places.len(), MAX_FIELD_POINTS)?;
            let mut listed = places.iter().enumerate();
            listed.try_for_each(|(at, place)| place.check(Role::Listed("points", at)))?;
            return Ok((places.clone(), None));
        }
        &Samples::Spaced(spacing) if spacing > 0.0 && spacing.is_finite() => spacing,
        Samples::Spaced(spacing) => {
            return Err(Error::query(format!("spacing is {spacing}, but must be above 0")));
        }
        &Samples::Everywhere(count) => {
            let least = (size[0] * size[1] / count.max(1) as f64).sqrt();
            let mut round = std::iter::successors(Some(1.0 / 32.0), |it| Some(it * 2.0));
            round.find(|&it| it >= least).unwrap_or(least)
        }
    };
    let surface = match &probe.view {
        MapView::Surface(surface) => surface,
        #[cfg(feature = "graph")]
        MapView::Lanes(_) if matches!(samples, Samples::Spaced(_)) => {
            return Err(Error::query("spacing needs a surface, and this map is a graph"));
        }
        #[cfg(feature = "graph")]
        MapView::Lanes(graph) => {
            limits::check_count("points", graph.nodes().len(), MAX_FIELD_POINTS)?;
            return Ok((graph.nodes().map(|it| it.id().into()).collect(), None));
        }
    };
    let spacing =
        surface.cell_size().map_or(spacing, |size| (spacing / size).round().max(1.0) * size);
    let in_bounds = size.map(|side| (side / spacing).ceil()).iter().product::<f64>();
    limits::check_count("points at that spacing", in_bounds as usize, MAX_FIELD_POINTS)?;
    let mut spots = Vec::<Spot>::new();
    surface.sample(&region, spacing, &mut |spot| spots.push(spot));
    limits::check_count("points at that spacing", spots.len(), MAX_FIELD_POINTS)?;
    // The order of polygons depends on the order of edits.
    spots.arrange_by(|a, b| {
        let [a, b] = [a, b].map(|it| [it.plan.y, it.plan.x, it.height]);
        a.partial_cmp(&b).unwrap_or(Ordering::Equal)
    });
    Ok((spots.into_iter().map(|spot| up.point(spot).into()).collect(), Some(spacing)))
}
