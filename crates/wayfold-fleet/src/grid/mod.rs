//! Plans on a grid: a step or a wait takes 1, and no two vehicles share a cell or swap cells.
//!
//! `priority` plans one vehicle after another, which is quick and good but can fail. `lacam` is
//! complete, and takes over when it does. `improve` then spends the effort.

mod floor;
mod improve;
mod lacam;
mod pibt;
mod priority;
mod search;
mod table;

pub use floor::Floor;
use floor::Trip;
use table::Table;

use crate::refusal::{self, MOST_SUSPECTS, Verdict};
use crate::{Cause, Jam, Refusal, Work};

/// No vehicle, or no node of a search.
const NONE: u32 = u32::MAX;

/// The steps that a complete search may take for a few suspects, and at least for the whole fleet.
const STEPS_FOR_SUSPECTS: u64 = 400_000;
const STEPS_FOR_ALL: u64 = 20_000_000;
/// A step can take 12 bytes, so this keeps a search within a gigabyte.
const MOST_STEPS: u64 = 80_000_000;

/// The cell that a vehicle is in at each time, up to its last arrival.
pub type Walk = Vec<u32>;

/// A walk for each trip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// In the order of the trips.
    pub walks: Vec<Walk>,
    /// The sum of the times of arrival, if each were alone.
    pub lower_bound: u64,
}

/// Plans trips, each from one cell of `floor` to another. An `effort` of 0 gives the first plan found.
///
/// # Errors
/// If there is no plan, or none was found.
pub fn plan(
    floor: &Floor,
    ends: &[[u32; 2]],
    effort: f64,
    work: &mut Work,
) -> Result<Plan, Refusal> {
    check_apart(ends)?;
    let mut trips = Vec::with_capacity(ends.len());
    for (vehicle, &ends) in ends.iter().enumerate() {
        trips.push(Trip::new(floor, ends, work).ok_or(Refusal::NoWay(vehicle))?);
        if work.is_halted() {
            return Err(Refusal::Halted);
        }
    }
    let mut table = match priority::plan(floor, &trips, work) {
        Ok(table) => table,
        Err(suspects) => Table::of(floor, search_all(floor, &mut trips, suspects, work)?),
    };
    improve::improve(floor, &trips, &mut table, effort, work);
    let lower_bound = trips.iter().map(|trip| u64::from(trip.length)).sum();
    Ok(Plan { walks: table.into_walks(), lower_bound })
}

fn check_apart(ends: &[[u32; 2]]) -> Result<(), Refusal> {
    for (end, cause) in [(0, Cause::Starts), (1, Cause::Goals)] {
        let mut seen = rustc_hash::FxHashMap::default();
        for (vehicle, cells) in ends.iter().enumerate() {
            if let Some(other) = seen.insert(cells[end], vehicle) {
                return Err(Refusal::Jam(Jam::new(vec![other, vehicle], cells[end], cause)));
            }
        }
    }
    Ok(())
}

/// A plan by complete search, or the vehicles that leave none.
fn search_all(
    floor: &Floor,
    trips: &mut [Trip],
    mut suspects: Vec<usize>,
    work: &mut Work,
) -> Result<Vec<Walk>, Refusal> {
    trips.iter_mut().for_each(|trip| trip.measure_all(floor, work));
    let trips = &*trips;
    let is_impossible = |group: &[usize], work: &mut Work| {
        let group = Vec::from_iter(group.iter().map(|&it| &trips[it]));
        matches!(lacam::search(floor, &group, STEPS_FOR_SUSPECTS, work), Verdict::Impossible)
    };
    let jam = |vehicles: Vec<usize>, cause| {
        let place = meeting_place(floor, trips, &vehicles);
        Refusal::Jam(Jam::new(vehicles, place, cause))
    };
    if let Some(guilty) = refusal::convict(&suspects, |group| is_impossible(group, work)) {
        return Err(jam(guilty, Cause::NoRoom));
    }
    let longest = trips.iter().map(|trip| u64::from(trip.length)).max().unwrap_or(0);
    let steps = (8 * longest * trips.len() as u64).clamp(STEPS_FOR_ALL, MOST_STEPS);
    match lacam::search(floor, &Vec::from_iter(trips), steps, work) {
        Verdict::Found(walks) => Ok(walks),
        Verdict::Impossible => {
            let all = Vec::from_iter(0..trips.len());
            Err(jam(refusal::acquit(all, |group| is_impossible(group, work)), Cause::NoRoom))
        }
        Verdict::GaveUp if work.is_halted() => Err(Refusal::Halted),
        Verdict::GaveUp => {
            suspects.truncate(MOST_SUSPECTS);
            Err(jam(suspects, Cause::NoneFound))
        }
    }
}

/// The middle of the cells that the ways of two of `vehicles` share.
fn meeting_place(floor: &Floor, trips: &[Trip], vehicles: &[usize]) -> u32 {
    let (mut seen, mut shared) = (rustc_hash::FxHashSet::default(), Vec::new());
    for &vehicle in vehicles {
        shared.extend(trips[vehicle].way(floor).filter(|&cell| !seen.insert(cell)));
    }
    let first_start = trips[vehicles.first().copied().unwrap_or(0)].start;
    shared.get(shared.len() / 2).copied().unwrap_or(first_start)
}
