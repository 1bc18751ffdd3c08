//! Orders by id, as callers give them.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use wayfold_fleet::traffic::{self, Stage};

use super::Vehicles;
use crate::fleet::Site;
use crate::limits::{self, MAX_ID_BYTES, MAX_ORDERS, check_settings};
use crate::model::query::Role;
use crate::motion::agents::Agent;
use crate::{Error, Place, World};

/// A load to be taken from one place to another. See [`Crowd::put_order`](crate::Crowd::put_order).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TransportOrder {
    /// A node, a [`Location`](crate::Location) or a point.
    pub pickup: Place,
    /// The same.
    pub dropoff: Place,
    /// The seconds that the vehicle stays at each end. The default is 0.
    pub dwell: f64,
}

/// How far a [`TransportOrder`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OrderState {
    /// It has no vehicle yet.
    Waiting,
    /// No free vehicle can get to both ends. It is tried again.
    Unreachable,
    /// Its vehicle is on the way to the pick-up, or loading there.
    Assigned,
    /// It is on its vehicle.
    Carried,
    /// It is done.
    Delivered,
    /// Its vehicle was removed with the load.
    Lost,
}

pub(super) struct Entry {
    pub(super) id: String,
    order: TransportOrder,
    /// The vehicle that picked it up.
    pub(super) carrier: Option<String>,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// By the traffic's number, which rises with age.
    pub(super) entries: BTreeMap<usize, Entry>,
    numbers: FxHashMap<String, usize>,
}

impl TransportOrder {
    /// With no dwell.
    pub fn new(pickup: impl Into<Place>, dropoff: impl Into<Place>) -> Self {
        Self { pickup: pickup.into(), dropoff: dropoff.into(), dwell: 0.0 }
    }

    fn ends(&self, site: &Site) -> Result<[Vec<wayfold_fleet::Place>; 2], Error> {
        let pickup = site.serving(Role::Named("the pick-up"), &self.pickup)?;
        Ok([pickup, site.serving(Role::Named("the drop-off"), &self.dropoff)?])
    }
}

impl OrderState {
    /// The state as front ends spell it, such as `delivered`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Unreachable => "unreachable",
            Self::Assigned => "assigned",
            Self::Carried => "carried",
            Self::Delivered => "delivered",
            Self::Lost => "lost",
        }
    }

    pub(super) fn of(stage: Stage) -> Self {
        match stage {
            Stage::Waiting => Self::Waiting,
            Stage::Unreachable => Self::Unreachable,
            Stage::Fetching | Stage::Loading => Self::Assigned,
            Stage::Carrying | Stage::Unloading => Self::Carried,
            Stage::Delivered => Self::Delivered,
            Stage::Lost => Self::Lost,
        }
    }
}

impl Ledger {
    pub(super) fn id(&self, number: usize) -> Option<&str> {
        self.entries.get(&number).map(|entry| entry.id.as_str())
    }

    /// Notes who has an order's load, and gives the order's id.
    pub(super) fn carried_by(
        &mut self,
        number: usize,
        agent: &Agent,
    ) -> std::option::IntoIter<String> {
        let entry = self.entries.get_mut(&number);
        let id = entry.map(|entry| {
            entry.carrier = Some(agent.id().to_owned());
            entry.id.clone()
        });
        id.into_iter()
    }
}

impl Vehicles {
    pub(crate) fn put_order(&mut self, id: &str, order: TransportOrder) -> Result<(), Error> {
        if !(1..=MAX_ID_BYTES).contains(&id.len()) {
            return Err(Error::query(format!("an order's id must have 1 to {MAX_ID_BYTES} bytes")));
        }
        match self.ledger.numbers.get(id).map(|number| &self.ledger.entries[number].order) {
            Some(known) if *known == order => return Ok(()),
            Some(_) => {
                return Err(Error::query(format!(
                    "there is another order {id:?}; remove that first"
                )));
            }
            None => limits::check_count("orders", self.ledger.entries.len() + 1, MAX_ORDERS)?,
        }
        let ends = check_settings(&[("dwell", order.dwell)]).and_then(|()| order.ends(&self.site));
        let ends = ends.map_err(|it| {
            Error::new(it.code(), format!("the order {id:?} cannot be taken: {it}"))
        })?;
        let ends = self.stops_at(ends);
        let number = self.traffic.put_order(traffic::Order { ends, dwell: order.dwell });
        self.ledger.entries.insert(number, Entry { id: id.to_owned(), order, carrier: None });
        self.ledger.numbers.insert(id.to_owned(), number);
        Ok(())
    }

    pub(crate) fn remove_order(&mut self, id: &str) -> Result<(), Error> {
        let number = self.ledger.numbers.remove(id);
        let number = number.ok_or_else(|| Error::query(format!("there is no order {id:?}")))?;
        self.ledger.entries.remove(&number);
        self.traffic.remove_order(number);
        Ok(())
    }

    /// Each with its id, and that of the vehicle that has its load.
    pub(crate) fn list_open_orders(&self) -> Vec<(String, TransportOrder, Option<String>)> {
        let entries = self.open_orders().map(|(_, entry)| entry);
        entries.map(|it| (it.id.clone(), it.order.clone(), it.carrier.clone())).collect()
    }

    /// Puts the load of an order that is waiting on a vehicle that has none.
    pub(crate) fn load(&mut self, id: &str, vehicle: usize, agent: &Agent) {
        if let Some(&order) = self.ledger.numbers.get(id) {
            self.traffic.load(vehicle, order);
            _ = self.ledger.carried_by(order, agent);
        }
    }

    fn stops_at(&mut self, ends: [Vec<wayfold_fleet::Place>; 2]) -> [Vec<u32>; 2] {
        ends.map(|places| places.into_iter().map(|place| self.traffic.stop_at(place)).collect())
    }

    fn open_orders(&self) -> impl Iterator<Item = (usize, &Entry)> {
        let is_over = |it: traffic::Progress| matches!(it.stage, Stage::Delivered | Stage::Lost);
        let all = self.ledger.entries.iter().map(|(&number, entry)| (number, entry));
        all.filter(move |(number, _)| !self.traffic.progress(*number).is_none_or(is_over))
    }

    /// Refuses a map that has no place for an order that is not over.
    pub(super) fn check_orders(&self, world: &World) -> Result<(), Error> {
        let site = std::cell::LazyCell::new(|| Site::new(world.map()));
        self.open_orders().try_for_each(|(_, Entry { id, order, .. })| {
            let ends = (*site).as_ref().map_err(Error::clone).and_then(|site| order.ends(site));
            ends.map(drop).map_err(|it| {
                Error::new(it.code(), format!("the order {id:?} cannot use the new map: {it}"))
            })
        })
    }

    /// Finds their ends on a new roadmap.
    pub(super) fn move_orders(&mut self) -> Result<(), Error> {
        let moved =
            self.open_orders().map(|(number, entry)| Ok((number, entry.order.ends(&self.site)?)));
        for (number, ends) in moved.collect::<Result<Vec<_>, Error>>()? {
            let ends = self.stops_at(ends);
            self.traffic.move_order(number, ends);
        }
        Ok(())
    }
}
