//! One vehicle's quickest walk among the others.
//!
//! Safe interval path planning (Phillips and Likhachev, 2011): A* over the gaps between the stays in
//! each cell. To be in a gap early is never worse, since one can wait in it.

use super::table::{FOR_EVER, Table};
use super::{Floor, NONE, Trip, Walk};
use crate::Work;
use crate::dice::Dice;

#[derive(Clone, Copy)]
struct Node {
    cell: u32,
    /// It is before the stay with this index.
    gap: u32,
    time: u32,
    parent: u32,
}

pub(super) struct Search {
    nodes: Vec<Node>,
    /// By how much later than the earliest they might arrive. The last in is the first out.
    buckets: Vec<Vec<u32>>,
    /// By cell: the search that last touched it, and where its gaps start in `earliest`.
    touched: Vec<(u32, u32)>,
    earliest: Vec<u32>,
    round: u32,
    dice: Dice,
}

impl Search {
    pub(super) fn new(floor: &Floor) -> Self {
        let (nodes, buckets, earliest, dice) = Default::default();
        Self { nodes, buckets, touched: vec![(0, 0); floor.cell_count()], earliest, round: 0, dice }
    }

    /// A walk that arrives by `latest`, and after which nobody else needs the goal.
    pub(super) fn run(
        &mut self,
        floor: &Floor,
        table: &Table,
        trip: &Trip,
        latest: u32,
        work: &mut Work,
    ) -> Option<Walk> {
        let at_goal = table.stays(trip.goal);
        let soonest = at_goal.last().map_or(0, |stay| stay.until).max(trip.distance(trip.start));
        if soonest > latest {
            return None;
        }
        self.restart();
        self.open(table, Node { cell: trip.start, gap: 0, time: 0, parent: NONE }, 0);
        let (mut bucket, mut found) = (0, None);
        while found.is_none() && bucket < self.buckets.len() {
            let Some(number) = self.buckets[bucket].pop() else {
                bucket += 1;
                continue;
            };
            let node = self.nodes[number as usize];
            if node.cell == trip.goal && node.gap as usize == at_goal.len() {
                found = Some(self.walk_to(node));
            } else if *self.earliest(table, node) == node.time {
                self.expand(floor, table, trip, number, [soonest, latest]);
            }
        }
        work.spend(self.nodes.len());
        found
    }

    fn restart(&mut self) {
        self.nodes.clear();
        self.earliest.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        self.round += 1;
    }

    #[inline]
    fn expand(&mut self, floor: &Floor, table: &Table, trip: &Trip, parent: u32, span: [u32; 2]) {
        let (Node { cell, gap, time, .. }, [soonest, latest]) = (self.nodes[parent as usize], span);
        let comer = table.stays(cell).get(gap as usize);
        let (gone_by, comer) = comer.map_or((FOR_EVER - 1, NONE), |it| (it.from, it.vehicle));
        let (mut sides, mut count, mut ties) = ([(0, 0); 4], 0, self.dice.bits());
        for next in floor.neighbours(cell) {
            let distance = trip.distance(next);
            if time + 1 + distance <= latest {
                sides[count] = (distance << 4 | ties >> 28, next);
                (count, ties) = (count + 1, ties << 4);
            }
        }
        sides[..count].sort_unstable_by(|a, b| b.cmp(a));
        for &(key, next) in &sides[..count] {
            let (stays, distance) = (table.stays(next), key >> 4);
            let first = stays.iter().take_while(|stay| stay.from <= time + 1).count();
            for gap in first..=stays.len() {
                let leaver = gap.checked_sub(1).map(|before| stays[before]);
                let time = leaver.map_or(0, |it| it.until).max(time + 1);
                if time > gone_by || time + distance > latest {
                    break;
                }
                let is_swap = time == gone_by
                    && leaver.is_some_and(|it| it.until == time && it.vehicle == comer);
                if !is_swap && stays.get(gap).is_none_or(|it| time < it.from) {
                    let node = Node { cell: next, gap: gap as u32, time, parent };
                    self.open(table, node, (time + distance).saturating_sub(soonest) as usize);
                }
            }
        }
    }

    #[inline]
    fn open(&mut self, table: &Table, node: Node, bucket: usize) {
        let earliest = self.earliest(table, node);
        if node.time >= *earliest {
            return;
        }
        *earliest = node.time;
        if bucket >= self.buckets.len() {
            self.buckets.resize(bucket + 1, Vec::new());
        }
        self.buckets[bucket].push(self.nodes.len() as u32);
        self.nodes.push(node);
    }

    #[inline]
    fn earliest(&mut self, table: &Table, node: Node) -> &mut u32 {
        let (round, first) = &mut self.touched[node.cell as usize];
        if *round != self.round {
            (*round, *first) = (self.round, self.earliest.len() as u32);
            self.earliest.resize(*first as usize + table.stays(node.cell).len() + 1, u32::MAX);
        }
        &mut self.earliest[(*first + node.gap) as usize]
    }

    fn walk_to(&self, mut node: Node) -> Walk {
        let mut walk = vec![node.cell; node.time as usize + 1];
        while let Some(&parent) = self.nodes.get(node.parent as usize) {
            walk[parent.time as usize..node.time as usize].fill(parent.cell);
            node = parent;
        }
        walk
    }
}
