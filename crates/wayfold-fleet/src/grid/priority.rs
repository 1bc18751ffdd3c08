//! A first plan, made one vehicle after another, with the shortest trips first.
//!
//! One that finds no walk evicts those in its way, which are planned again after it.

use std::collections::VecDeque;

use super::search::Search;
use super::table::{FOR_EVER, Table};
use super::{Floor, Trip};
use crate::{Work, refusal};

/// A vehicle that has been without a walk this often shows that evicting goes round in circles.
const MOST_TROUBLES: u32 = 12;

/// The error lists the vehicles that were in trouble, the worst first.
pub(super) fn plan(floor: &Floor, trips: &[Trip], work: &mut Work) -> Result<Table, Vec<usize>> {
    let (mut table, mut search) = (Table::new(floor, trips.len()), Search::new(floor));
    let mut order = Vec::from_iter(0..trips.len());
    order.sort_by_key(|&vehicle| trips[vehicle].length);
    let (mut queue, mut troubles) = (VecDeque::from(order), vec![0; trips.len()]);
    let mut evictions_left = 50 + trips.len();
    while let Some(vehicle) = queue.pop_front() {
        let trip = &trips[vehicle];
        if let Some(walk) = search.run(floor, &table, trip, FOR_EVER - 1, work) {
            table.put(vehicle, walk);
        } else {
            for other in in_the_way(floor, &table, trip).into_iter().chain([vehicle]) {
                table.take(other);
                queue.push_front(other);
                troubles[other] += 1;
                evictions_left = evictions_left.saturating_sub(1);
            }
        }
        if troubles[vehicle] > MOST_TROUBLES || evictions_left == 0 || work.is_halted() {
            return Err(refusal::suspects(&troubles));
        }
    }
    Ok(table)
}

/// Those that a vehicle would meet on a shortest way, or that end on it.
fn in_the_way(floor: &Floor, table: &Table, trip: &Trip) -> Vec<usize> {
    let mut met = Vec::new();
    for (cell, time) in trip.way(floor).zip(0..) {
        let stays = table.stays(cell).iter().filter(|it| it.from <= time + 1 && time <= it.until);
        met.extend(stays.map(|stay| stay.vehicle as usize));
    }
    let later = table.stays(trip.goal).iter().filter(|stay| stay.until > trip.length);
    met.extend(later.map(|stay| stay.vehicle as usize));
    met.sort_unstable();
    met.dedup();
    met
}
