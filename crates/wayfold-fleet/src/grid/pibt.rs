//! One step for all vehicles: priority inheritance with backtracking (Okumura et al., 2022).
//!
//! Each takes its best free cell, and whoever is there must move on first. Two that meet in a corridor
//! would push each other to and fro, so one backs up to a fork with the other in tow (Okumura, 2023).

use super::{Floor, NONE, Trip};
use crate::dice::Dice;

pub(super) struct Stepper<'a> {
    floor: &'a Floor,
    trips: &'a [&'a Trip],
    /// By vehicle: its cell now, and next.
    from: Vec<u32>,
    to: Vec<u32>,
    /// By cell: its vehicle now, and next.
    occupant: Vec<u32>,
    claimant: Vec<u32>,
    pub(super) dice: Dice,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(floor: &'a Floor, trips: &'a [&'a Trip]) -> Self {
        let (nobody, (from, to, dice)) = (vec![NONE; floor.cell_count()], Default::default());
        Self { floor, trips, from, to, occupant: nobody.clone(), claimant: nobody, dice }
    }

    /// The cells after `from`, if the first vehicles of `order` can go to the `forced` ones.
    pub(super) fn step(&mut self, from: &[u32], order: &[u32], forced: &[u32]) -> Option<&[u32]> {
        from.clone_into(&mut self.from);
        self.to.clear();
        self.to.resize(from.len(), NONE);
        from.iter().zip(0..).for_each(|(&cell, vehicle)| self.occupant[cell as usize] = vehicle);
        let is_done = order.iter().zip(forced).all(|(&vehicle, &cell)| self.claim(vehicle, cell))
            && order.iter().all(|&it| self.to[it as usize] != NONE || self.choose(it));
        for &cell in from.iter().chain(&self.to).filter(|&&cell| cell != NONE) {
            (self.occupant[cell as usize], self.claimant[cell as usize]) = (NONE, NONE);
        }
        is_done.then_some(&self.to)
    }

    /// Takes `cell`, unless another has, or the two would swap.
    fn claim(&mut self, vehicle: u32, cell: u32) -> bool {
        let other = self.occupant[cell as usize];
        let is_swap = other != NONE && self.to[other as usize] == self.from[vehicle as usize];
        let is_free = self.claimant[cell as usize] == NONE && !is_swap;
        if is_free {
            (self.claimant[cell as usize], self.to[vehicle as usize]) = (vehicle, cell);
        }
        is_free
    }

    /// Says whether it found a cell. If not it stays, and whoever pushed it must look elsewhere.
    fn choose(&mut self, vehicle: u32) -> bool {
        let (here, trip) = (self.from[vehicle as usize], self.trips[vehicle as usize]);
        let (mut all, mut count) = ([(0, 0, 0); 5], 0);
        for cell in self.floor.neighbours(here).chain([here]) {
            all[count] = (trip.distance(cell), self.dice.bits(), cell);
            count += 1;
        }
        let choices = &mut all[..count];
        choices.sort_unstable();
        let towed = self.to_tow(vehicle, choices[0].2);
        if towed.is_some() {
            choices.reverse();
        }
        for (rank, &(.., cell)) in choices.iter().enumerate() {
            let other = self.occupant[cell as usize];
            if self.claim(vehicle, cell)
                && (other == NONE || self.to[other as usize] != NONE || self.choose(other))
            {
                if let Some(towed) = towed.filter(|&it| rank == 0 && self.to[it as usize] == NONE) {
                    self.claim(towed, here);
                }
                return true;
            }
        }
        (self.claimant[here as usize], self.to[vehicle as usize]) = (vehicle, here);
        false
    }

    /// The neighbour with which a vehicle that wants the cell `ahead` has to change places.
    fn to_tow(&self, vehicle: u32, ahead: u32) -> Option<u32> {
        let here = self.from[vehicle as usize];
        if ahead == here {
            return None;
        }
        let facing = Some(self.occupant[ahead as usize]).filter(|&other| {
            other != NONE
                && self.to[other as usize] == NONE
                && self.must_pass([vehicle, other], [here, ahead])
        });
        let following = || {
            let behind = self.floor.neighbours(here).filter(|&cell| cell != ahead);
            let mut others = behind.map(|cell| self.occupant[cell as usize]);
            others.find(|&other| other != NONE && self.must_pass([other, vehicle], [here, ahead]))
        };
        facing.or_else(following).filter(|_| self.leads_to_fork([ahead, here]))
    }

    /// Whether pushing, from one cell into the next, would end with each still in the other's way.
    fn must_pass(&self, vehicles: [u32; 2], [mut back, mut front]: [u32; 2]) -> bool {
        let [pusher, pushed] = vehicles.map(|it| self.trips[it as usize]);
        while pusher.distance(front) < pusher.distance(back) {
            match self.exits([back, front]) {
                (None, _) => break,
                (Some(only), None) => (back, front) = (front, only),
                _ => return false,
            }
        }
        pushed.distance(back) < pushed.distance(front)
            && (back == pusher.goal || pusher.distance(front) < pusher.distance(back))
    }

    fn leads_to_fork(&self, [first, mut front]: [u32; 2]) -> bool {
        let mut back = first;
        while front != first {
            match self.exits([back, front]) {
                (Some(only), None) => (back, front) = (front, only),
                (_, second) => return second.is_some(),
            }
        }
        false
    }

    /// Two ways on from `front`. A niche in which a vehicle is at its goal is none.
    fn exits(&self, [back, front]: [u32; 2]) -> (Option<u32>, Option<u32>) {
        let is_filled = |cell: u32| {
            let trip = self.trips.get(self.occupant[cell as usize] as usize);
            trip.is_some_and(|it| it.goal == cell) && self.floor.neighbours(cell).count() == 1
        };
        let mut exits = self.floor.neighbours(front).filter(|&it| it != back && !is_filled(it));
        (exits.next(), exits.next())
    }
}
