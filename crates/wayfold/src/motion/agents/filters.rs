//! Agents with the same filter share one view of the world.

use std::ops::Deref;

use crate::contract::Scratch;
use crate::kinds::MapView;
use crate::limits::{self, MAX_AGENT_SHAPES};
use crate::model::areas::{AreaCosts, AreaSpeeds};
use crate::probe::Probe;
use crate::{Error, Filter, Searcher, World};

/// The world as agents with one filter find it.
#[derive(Clone)]
pub(crate) struct FilteredWorld {
    /// As it was given, with the radius that walls are kept at.
    asked: Filter,
    /// That, ignoring nothing: `world` lacks those obstacles already.
    pub(crate) filter: Filter,
    pub(crate) world: World,
    pub(crate) area_costs: AreaCosts,
    /// That of the cheapest area.
    pub(crate) least_cost: f64,
    pub(crate) area_speeds: Option<AreaSpeeds>,
    /// How far from an obstacle's own outline it can block a route.
    pub(super) margin: f64,
    /// How many agents have this filter.
    users: usize,
    #[cfg(feature = "any-agent")]
    fitting: Option<crate::world::HeldFitting>,
}

/// A crowd's filters, by number. One that nobody has gives its number to the next that is added.
#[derive(Clone, Default)]
pub(crate) struct Filters(Vec<FilteredWorld>);

impl Filters {
    pub(super) fn find_or_add(
        &mut self,
        world: &World,
        asked: Filter,
        margin: f64,
        searcher: &mut Searcher,
    ) -> Result<usize, Error> {
        if let Some(number) = self.iter().position(|it| it.asked == asked) {
            if !self[number].is_in_use() {
                self.0[number].sync(world)?;
            }
            return Ok(number);
        }
        searcher.check(world, &asked.query([0.0; 3], [0.0; 3]))?;
        if let Some(shape) = world.map().shape_for(&asked)? {
            let in_use = self.iter().filter(|it| it.is_in_use() && !it.world.has_same_map(world));
            let mut shapes = vec![shape];
            for other in in_use.map(|it| it.world.map().own_shape()) {
                shapes.extend((!shapes.contains(&other)).then_some(other));
            }
            limits::check_count("shapes of agent in one crowd", shapes.len(), MAX_AGENT_SHAPES)?;
        }
        let filter = Filter { ignore: Vec::new(), ..asked.clone() };
        let area_costs = AreaCosts::FLAT;
        let mut new = FilteredWorld {
            asked,
            filter,
            world: world.clone(),
            area_costs,
            least_cost: 1.0,
            area_speeds: None,
            margin,
            users: 0,
            #[cfg(feature = "any-agent")]
            fitting: None,
        };
        new.sync(world)?;
        let number = self.iter().position(|it| !it.is_in_use()).unwrap_or(self.len());
        self.0.splice(number..self.len().min(number + 1), [new]);
        Ok(number)
    }

    pub(super) fn acquire(&mut self, number: usize) {
        self.0[number].users += 1;
    }

    pub(super) fn release(&mut self, number: usize) {
        self.0[number].users -= 1;
    }

    pub(super) fn sync(&mut self, world: &World) -> Result<(), Error> {
        // One that nobody has catches up when it is next wanted.
        self.0.iter_mut().filter(|it| it.is_in_use()).try_for_each(|it| it.sync(world))
    }
}

impl Deref for Filters {
    type Target = [FilteredWorld];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl FilteredWorld {
    pub(crate) fn is_in_use(&self) -> bool {
        self.users > 0
    }

    pub(super) fn has_same_filter(&self, other: &Self) -> bool {
        self.asked == other.asked
    }

    pub(crate) fn view(&self) -> MapView<'_> {
        self.view_of(&self.world)
    }

    /// Another world on the same map, as this filter finds it.
    pub(crate) fn view_of<'a>(&'a self, world: &'a World) -> MapView<'a> {
        world.view(&self.area_costs, &self.filter)
    }

    pub(crate) fn probe<'a>(&'a self, scratch: &'a mut Scratch) -> Probe<'a> {
        let Self { world, area_costs, filter, .. } = self;
        Probe { world, view: self.view(), area_costs, filter, scratch }
    }

    fn sync(&mut self, world: &World) -> Result<(), Error> {
        #[cfg(feature = "any-agent")]
        let fitted = world
            .map()
            .shape_for(&self.asked)?
            .map(|it| world.fitted_holding(it, &mut self.fitting));
        #[cfg(feature = "any-agent")]
        let world = &fitted.unwrap_or_else(|| Ok(world.clone()))?;
        let present = self.asked.ignore.iter().filter(|id| world.placed().get(id).is_some());
        self.world = world.for_query(&Vec::from_iter(present.cloned()))?.into_owned();
        self.area_costs.set(world.areas(), &self.filter.area_costs, &self.filter.excluded_areas);
        (self.least_cost, self.area_speeds) =
            (self.area_costs.least(), AreaSpeeds::of(world.areas()));
        Ok(())
    }
}
