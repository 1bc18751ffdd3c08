//! Agents that find the world alike share one view of it.

use crate::areas::Tariff;
use crate::geometry::Box3;
use crate::probe::Land;
use crate::{Error, Filter, MapKind, World};

use super::AgentOptions;

pub(super) struct Kind {
    /// As it was given, with the radius that walls are kept at.
    asked: Filter,
    /// That, ignoring nothing: `world` lacks those obstacles already.
    pub(super) filter: Filter,
    pub(super) world: World,
    pub(super) tariff: Tariff,
    pub(super) members: usize,
}

/// How a world differs from the one before.
pub(super) struct Difference {
    pub(super) is_new_map: bool,
    /// Where a route that was open may not be. Everywhere, if that cannot be told.
    pub(super) regions: Vec<Box3>,
}

impl Kind {
    /// The filter of the kind that an agent with these options is of.
    pub(super) fn filter_for(world: &World, options: &AgentOptions) -> Filter {
        let own = world.map().grid().map(|grid| {
            let eighth = grid.cell_size() / 8.0;
            (options.radius / eighth - 1e-9).ceil().max(0.0) * eighth
        });
        Filter { radius: options.filter.radius.or(own), ..options.filter.clone() }
    }

    pub(super) fn new(world: &World, asked: Filter) -> Result<Self, Error> {
        let filter = Filter { ignore: Vec::new(), ..asked.clone() };
        let mut kind =
            Self { asked, filter, world: world.clone(), tariff: Tariff::FLAT, members: 0 };
        kind.follow(world)?;
        Ok(kind)
    }

    pub(super) fn is_for(&self, filter: &Filter) -> bool {
        self.asked == *filter
    }

    pub(super) fn follow(&mut self, world: &World) -> Result<(), Error> {
        let present = self.asked.ignore.iter().filter(|id| world.placed().get(id).is_some());
        self.world = world.for_query(&Vec::from_iter(present.cloned()))?.into_owned();
        self.tariff.set(world.map().areas(), &self.filter.area_costs, &self.filter.excluded_areas);
        Ok(())
    }

    pub(super) fn land(&self) -> Land<'_> {
        Land::of(&self.world, &self.tariff, self.filter.radius)
    }

    /// How far from an obstacle's own outline it can bar a route.
    pub(super) fn margin(&self) -> f64 {
        let map = self.world.map();
        let radius = if map.kind() == MapKind::Grid { self.filter.radius } else { None };
        1.1 * radius.unwrap_or(map.agent().radius)
            + map.grid().map_or(0.01, |grid| 1.5 * grid.cell_size())
    }
}
