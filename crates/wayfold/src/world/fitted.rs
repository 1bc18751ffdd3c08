//! A world as a larger or less nimble agent finds it: its obstacles and links, placed again on a map that
//! was [fitted](Fitting) to that agent.

use std::any::Any;
use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use super::World;
use crate::map::{Fitting, Stored};
use crate::model::agent_shape::AgentShape;
use crate::model::areas::AreaCosts;
use crate::routing::{placing, refitting};
use crate::{Algorithm, Error, Map, Order, Query};

/// How many worlds of one map can be asked in turn for one agent, without their obstacles being cut again.
const RECENT_WORLDS: usize = 8;
/// The search steps that placing an obstacle or a link counts as.
const STEPS_AN_ENTRY: u64 = 64;

/// It keeps up with a world at the cost of what has changed there.
#[derive(Clone)]
struct Mirror {
    seen: Stored,
    world: World,
}

/// The last used come first.
type Recent = Mutex<Vec<Mirror>>;

/// One agent's hold on its fitting, which then stays however many others are asked for.
#[derive(Clone)]
pub(crate) struct HeldFitting {
    of: Map,
    fitting: Arc<Fitting>,
}

impl World {
    /// The search steps that [`fitted`](Self::fitted) counts as.
    pub(crate) fn effort_of_fitting(&self) -> u64 {
        self.map.effort_of_fitting()
            + STEPS_AN_ENTRY * (self.stored.obstacles.len() + self.stored.links.len()) as u64
    }

    /// An index comes when it comes, so it is not for a search whose steps show.
    pub(crate) fn fitted(&self, shape: AgentShape, may_use_index: bool) -> Result<Self, Error> {
        let fitting = self.map.fitting(shape)?;
        let indexed = may_use_index.then(|| self.map.indexed_for(shape)).flatten();
        self.mirrored(&fitting, indexed.as_ref().unwrap_or(&fitting.map))
    }

    /// Whether it can find the route of `query`, whose agent has `shape`, with no fitting. That depends on
    /// nothing that was asked before.
    pub(crate) fn takes_unfitted(
        &self,
        shape: AgentShape,
        query: &Query,
        area_costs: &mut AreaCosts,
    ) -> Result<bool, Error> {
        let is_simple = query.other_goals.is_empty()
            && (query.order, query.algorithm, query.partial)
                == (Order::Given, Algorithm::Auto, false)
            && !query.relief().counts()
            && self.stored.obstacles.is_empty()
            && self.stored.links.is_empty()
            && self.map.restrictions_on(shape).next().is_none();
        if is_simple {
            self.check(query, area_costs)?;
        }
        Ok(is_simple
            && self.map.data().fits().takes_unfitted(
                shape.size.radius,
                query.snap.aside,
                area_costs,
            ))
    }

    /// For such a query, with the help of an index if `shape` is in steady use.
    pub(crate) fn with_any_index_for(&self, shape: AgentShape) -> Cow<'_, Self> {
        self.map
            .indexed_for(shape)
            .map_or(Cow::Borrowed(self), |fitted| Cow::Owned(self.with_at_hand(&fitted)))
    }

    /// For such a query, with the help of the map that has been `fitted` to its agent.
    pub(crate) fn with_at_hand(&self, fitted: &Map) -> Self {
        Self { at_hand: Some(Arc::new(fitted.data().clone())), ..self.clone() }
    }

    pub(crate) fn fitted_at_hand(&self) -> Option<&(dyn Any + Send + Sync)> {
        self.at_hand.as_ref()?.fits().as_any()
    }

    /// As [`fitted`](Self::fitted), with no index, for an agent that goes on from one state of a world to
    /// the next. The result remembers this one.
    pub(crate) fn fitted_holding(
        &self,
        shape: AgentShape,
        held: &mut Option<HeldFitting>,
    ) -> Result<Self, Error> {
        let kept = held.take().filter(|it| it.of.is_same(&self.map)).map(|it| Ok(it.fitting));
        let fitting = kept.unwrap_or_else(|| self.map.fitting(shape))?;
        let world = self.mirrored(&fitting, &fitting.map)?;
        *held = Some(HeldFitting { of: self.map.clone(), fitting });
        Ok(Self { unfitted: Some(Arc::new(self.clone())), ..world })
    }

    /// The world that this one was [fitted](Self::fitted_holding) from, or else itself.
    pub(crate) fn unfitted(&self) -> &Self {
        self.unfitted.as_deref().unwrap_or(self)
    }

    fn mirrored(&self, fitting: &Fitting, map: &Map) -> Result<Self, Error> {
        let mut world = self.placed_again(fitting, map)?;
        world.stored.disabled = Arc::clone(&self.stored.disabled);
        world.stored.areas.clone_from(&self.stored.areas);
        Ok(world)
    }

    fn placed_again(&self, fitting: &Fitting, map: &Map) -> Result<Self, Error> {
        let recent =
            fitting.worlds.get_or_init(|| Box::new(Recent::default())).downcast_ref::<Recent>();
        let lock = || {
            recent
                .expect("only worlds keep anything there")
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let is_on_map = |it: &&Mirror| it.world.map.index().is_some() == map.index().is_some();
        let mirrors = lock();
        if let Some(found) = mirrors.iter().filter(is_on_map).find(|it| it.is_of(self)) {
            return Ok(found.world.clone());
        }
        let candidates = Vec::from_iter(mirrors.iter().filter(is_on_map).cloned());
        drop(mirrors);

        let empty = Mirror { seen: Stored::default(), world: World::new(map.clone()) };
        let nearest = [empty].into_iter().chain(candidates).min_by_key(|it| it.edits_to(self));
        let mut mirror = nearest.expect("there is the empty one");
        mirror.follow(self, fitting.shape)?;
        let mut mirrors = lock();
        mirrors.truncate(RECENT_WORLDS - 1);
        mirrors.insert(0, mirror.clone());
        Ok(mirror.world)
    }
}

impl Mirror {
    fn is_of(&self, world: &World) -> bool {
        let (own, other) = (&self.seen, &world.stored);
        let are_same_obstacles = Arc::ptr_eq(&own.obstacles, &other.obstacles)
            || (own.obstacles.is_empty() && other.obstacles.is_empty());
        are_same_obstacles
            && (Arc::ptr_eq(&own.links, &other.links)
                || (own.links.is_empty() && other.links.is_empty()))
    }

    fn edits_to(&self, world: &World) -> usize {
        let obstacles = self.seen.obstacles.changes_to(&world.stored.obstacles);
        let links = self.seen.links.changes_to(&world.stored.links);
        obstacles.removed.len() + obstacles.added.len() + links.removed.len() + links.added.len()
    }

    fn follow(&mut self, world: &World, shape: AgentShape) -> Result<(), Error> {
        let (data, mut own) = (self.world.map.data().clone(), self.world.stored.clone());
        let obstacles = self.seen.obstacles.changes_to(&world.stored.obstacles);
        for entry in obstacles.removed {
            Arc::make_mut(&mut own.obstacles).remove(&entry.id);
        }
        for entry in obstacles.added {
            Arc::make_mut(&mut own.obstacles).put(placing::obstacle(
                &*data,
                &entry.id,
                &entry.value.obstacle,
            )?);
        }
        let links = self.seen.links.changes_to(&world.stored.links);
        for entry in links.removed {
            Arc::make_mut(&mut own.links).remove(&entry.id);
        }
        let (reach, shapes) = (data.fits().reach(0.0), [world.map.own_shape(), shape]);
        let again = |placed: &Arc<_>| refitting::link_again(&*data, reach, placed, shapes);
        for entry in links.added.into_iter().filter_map(again) {
            Arc::make_mut(&mut own.links).put(entry, &*data);
        }
        self.world.stored.links = own.links;
        self.world.set_obstacles(own.obstacles);
        self.seen = world.stored.clone();
        Ok(())
    }
}
