//! Agents that find the world alike share one view of it.

use crate::areas::Tariff;
use crate::geometry::Box3;
use crate::probe::Land;
use crate::{Error, Filter, MapKind, Searcher, World};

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

/// The number among `kinds` of the kind for these options, which is added if it is not there.
pub(super) fn enrol(
    kinds: &mut Vec<Kind>,
    world: &World,
    options: &AgentOptions,
    searcher: &mut Searcher,
) -> Result<usize, Error> {
    if options.smooth.is_some() && world.map().kind() == MapKind::Graph {
        return Err(Error::query("smooth is not for agents on a graph, which keep to the lanes"));
    }
    let filter = Kind::filter_for(world, options);
    if let Some(number) = kinds.iter().position(|kind| kind.asked == filter) {
        return Ok(number);
    }
    searcher.check(world, &filter.query([0.0; 3], [0.0; 3]))?;
    let kind = Kind::new(world, filter)?;
    let number = kinds.iter().position(|kind| kind.members == 0).unwrap_or(kinds.len());
    kinds.splice(number..kinds.len().min(number + 1), [kind]);
    Ok(number)
}

impl Kind {
    /// The filter of the kind that an agent with these options is of.
    fn filter_for(world: &World, options: &AgentOptions) -> Filter {
        let own = world.map().grid().map(|grid| {
            let eighth = grid.cell_size() / 8.0;
            (options.radius / eighth - 1e-9).ceil().max(0.0) * eighth
        });
        Filter { radius: options.filter.radius.or(own), ..options.filter.clone() }
    }

    fn new(world: &World, asked: Filter) -> Result<Self, Error> {
        let filter = Filter { ignore: Vec::new(), ..asked.clone() };
        let mut kind =
            Self { asked, filter, world: world.clone(), tariff: Tariff::FLAT, members: 0 };
        kind.follow(world)?;
        Ok(kind)
    }

    pub(super) fn follow(&mut self, world: &World) -> Result<(), Error> {
        let present = self.asked.ignore.iter().filter(|id| world.placed().get(id).is_some());
        self.world = world.for_query(&Vec::from_iter(present.cloned()))?.into_owned();
        self.tariff.set(world.map().areas(), &self.filter.area_costs, &self.filter.excluded_areas);
        Ok(())
    }

    pub(super) fn land(&self) -> Land<'_> {
        Land::of(&self.world, &self.tariff, &self.filter)
    }

    /// How far from an obstacle's own outline it can bar a route.
    pub(super) fn margin(&self) -> f64 {
        let map = self.world.map();
        let radius = if map.kind() == MapKind::Grid { self.filter.radius } else { None };
        1.1 * radius.unwrap_or(map.agent().radius)
            + map.grid().map_or(0.01, |grid| 1.5 * grid.cell_size())
    }
}
