//! Kinds of ground, and what a metre of each costs one query.

use std::collections::BTreeMap;

use crate::base::features::IS_BARE;
use crate::limits::{MAX_AREA_COST, MAX_AREA_SPEED};

/// What a map says about one area, for queries that do not say otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// What people call it. Empty by default.
    pub name: String,
    /// The cost of a metre. The default is 1.
    pub cost: f64,
    /// Whether routes keep off it, unless a query gives it a cost.
    pub excluded: bool,
    /// What a walker's speed is multiplied by there. Routes go by `cost` alone. The default is 1.
    pub speed: f64,
}

impl Default for Area {
    fn default() -> Self {
        Self { name: String::new(), cost: 1.0, excluded: false, speed: 1.0 }
    }
}

impl Area {
    /// Why it cannot be the area with this number.
    pub(crate) fn fault(&self, number: u8) -> Option<String> {
        let (speed, least, most) = (self.speed, 1.0 / MAX_AREA_SPEED, MAX_AREA_SPEED);
        let bad_speed = (!(least..=most).contains(&speed)).then(|| {
            format!("area {number} has the speed {speed}, but it must be from {least} to {most}")
        });
        cost_fault(number, self.cost).or(bad_speed)
    }
}

/// What a walker's speed is multiplied by in each area.
#[derive(Clone)]
pub(crate) struct AreaSpeeds(Box<[f64; 256]>);

impl AreaSpeeds {
    /// `None` if no area changes it.
    pub(crate) fn of(areas: &BTreeMap<u8, Area>) -> Option<Self> {
        let speed = |number: usize| areas.get(&(number as u8)).map_or(1.0, |it| it.speed);
        areas.values().any(|it| it.speed != 1.0).then(|| Self(Box::new(std::array::from_fn(speed))))
    }

    /// With these areas to the left and the right. Along a border, a walker keeps to the quicker.
    #[inline]
    pub(crate) fn between(&self, areas: [u8; 2]) -> f64 {
        self.0[usize::from(areas[0])].max(self.0[usize::from(areas[1])])
    }
}

/// Why `cost` cannot be the cost of `area`.
pub(crate) fn cost_fault(area: u8, cost: f64) -> Option<String> {
    let (least, most) = (1.0 / MAX_AREA_COST, MAX_AREA_COST);
    (!(least..=most).contains(&cost)).then(|| {
        format!("area {area} has the cost {cost}, but it must be from {least:e} to {most:e}")
    })
}

/// The cost of a metre in each area; infinity where it is excluded.
#[derive(Clone)]
pub(crate) struct AreaCosts {
    by_area: [f64; 256],
    /// Whether all cost 1.
    is_flat: bool,
}

/// What area costs come to on the areas that some ground has.
#[derive(Clone, Copy)]
pub(crate) struct Rates {
    /// Of the areas that are not excluded; 1 if all are.
    pub(crate) least: f64,
    pub(crate) most: f64,
    pub(crate) excludes: bool,
}

impl Default for AreaCosts {
    fn default() -> Self {
        Self::FLAT
    }
}

impl AreaCosts {
    pub(crate) const FLAT: Self = Self { by_area: [1.0; 256], is_flat: true };

    pub(crate) fn set(
        &mut self,
        stored: &BTreeMap<u8, Area>,
        costs: &BTreeMap<u8, f64>,
        excluded: &[u8],
    ) {
        if !self.is_flat {
            *self = Self::FLAT;
        }
        let stored = stored
            .iter()
            .map(|(&area, it)| (area, if it.excluded { f64::INFINITY } else { it.cost }));
        let asked = costs.iter().map(|(&area, &cost)| (area, cost));
        for (area, cost) in
            stored.chain(asked).chain(excluded.iter().map(|&area| (area, f64::INFINITY)))
        {
            self.by_area[usize::from(area)] = cost;
            self.is_flat &= cost == 1.0;
        }
    }

    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        IS_BARE || self.is_flat
    }

    #[inline]
    pub(crate) fn cost(&self, area: u8) -> f64 {
        self.by_area[usize::from(area)]
    }

    /// That of the cheapest area, whether or not the map has any of it.
    pub(crate) fn least(&self) -> f64 {
        self.by_area.into_iter().fold(f64::INFINITY, f64::min)
    }

    #[inline]
    pub(crate) fn excludes(&self, area: u8) -> bool {
        self.cost(area) == f64::INFINITY
    }

    pub(crate) fn excluded(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).take_while(|_| !self.is_flat()).filter(|&area| self.excludes(area))
    }

    #[inline]
    pub(crate) fn rates(&self, areas: impl Iterator<Item = u8>) -> Rates {
        let (mut range, mut excludes) = (None, false);
        for cost in areas.take_while(|_| !self.is_flat()).map(|area| self.cost(area)) {
            let [least, most] = range.unwrap_or([cost; 2]);
            if cost.is_finite() {
                range = Some([least.min(cost), most.max(cost)]);
            }
            excludes |= cost.is_infinite();
        }
        let [least, most] = range.unwrap_or([1.0; 2]);
        Rates { least, most, excludes }
    }
}

impl Rates {
    pub(crate) fn is_uniform(self) -> bool {
        IS_BARE || self.least == self.most
    }
}

/// How many obstacles mark each area.
#[derive(Clone, Default)]
pub(crate) struct Marks(Vec<(u8, usize)>);

impl Marks {
    pub(crate) fn add(&mut self, area: Option<u8>) {
        let Some(area) = area else { return };
        match self.0.binary_search_by_key(&area, |it| it.0) {
            Ok(at) => self.0[at].1 += 1,
            Err(at) => self.0.insert(at, (area, 1)),
        }
    }

    pub(crate) fn remove(&mut self, area: Option<u8>) {
        self.0.retain_mut(|(own, count)| {
            *count -= usize::from(Some(*own) == area);
            *count > 0
        });
    }

    pub(crate) fn areas(&self) -> impl Iterator<Item = u8> {
        self.0.iter().map(|it| it.0)
    }
}

/// Each of `areas` once, in order.
pub(crate) fn distinct(areas: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut is_used = [false; 256];
    areas.for_each(|area| is_used[usize::from(area)] = true);
    (0..=u8::MAX).filter(|&area| is_used[usize::from(area)]).collect()
}
