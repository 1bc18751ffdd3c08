//! The islands of a group of tiles, from those of its two halves.
//!
//! An island is *open* while a contact leads from it out of the group. Only open ones and their contacts
//! are passed on to the next larger group, so the work there goes with its border and not with its area,
//! as in nested dissection (George, 1973).

use super::borders::Placed;
use super::tile::Tile;
use crate::base::sort::Sort;

#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Island {
    pub(in crate::navmesh) ground: f64,
    /// Its lowest and its highest point.
    pub(in crate::navmesh) heights: [f64; 2],
    /// How many polygons it has.
    pub(in crate::navmesh) size: usize,
}

/// Names a contact the same way from both sides: the code of the lower tile, the axis, and the islands.
type Port = (u64, bool, [u32; 2]);

pub(super) struct Islands {
    /// The open ones, and then those that were closed here.
    pub(super) list: Vec<Island>,
    pub(super) open: u32,
    /// Where in the list each went that this was made from.
    pub(super) became: Vec<u32>,
    /// In order, each with its island.
    ports: Vec<(Port, u32)>,
}

impl Islands {
    pub(super) fn of_tile(Placed { tile, contacts, .. }: &Placed) -> Self {
        let mut ports = Vec::new();
        for (side, contacts) in contacts.iter().enumerate() {
            let (axis, beyond) = (side % 2 == 1, Tile::beyond(tile.key, side).unwrap_or_default());
            ports.extend(contacts.iter().map(|contact| match contact.islands {
                [own, other] if side < 2 => ((tile.code, axis, [own, other]), own),
                [own, other] => ((beyond, axis, [other, own]), own),
            }));
        }
        ports.arrange();
        ports.dedup();
        let island = |it: &crate::Island| {
            let heights = [it.bounds.min, it.bounds.max].map(|at| tile.navmesh.up.height(at));
            Island { ground: it.ground, heights, size: it.size }
        };
        let all = Vec::from_iter(tile.navmesh.islands.iter().map(island));
        Self::gather(&all, (0..all.len() as u32).collect(), ports)
    }

    /// It is made from the open ones of the first, and then those of the second.
    pub(super) fn of_halves(halves @ [one, other]: [&Self; 2]) -> Self {
        let all = halves.map(|half| &half.list[..half.open as usize]).concat();
        let mut leaders = Vec::from_iter(0..all.len() as u32);
        let mut others = other.ports.iter().map(|&(port, at)| (port, one.open + at)).peekable();
        let mut ports = Vec::with_capacity(one.ports.len() + other.ports.len());
        for &(port, island) in &one.ports {
            ports.extend(std::iter::from_fn(|| others.next_if(|it| it.0 < port)));
            match others.next_if(|it| it.0 == port) {
                Some((_, beyond)) => {
                    let [a, b] = [island, beyond].map(|it| leader(&mut leaders, it));
                    leaders[a.max(b) as usize] = a.min(b);
                }
                None => ports.push((port, island)),
            }
        }
        ports.extend(others);
        Self::gather(&all, leaders, ports)
    }

    pub(super) fn closed(&self) -> &[Island] {
        &self.list[self.open as usize..]
    }

    /// Makes one island of those of `all` that have the same leader, which is the first of them.
    fn gather(all: &[Island], mut leaders: Vec<u32>, mut ports: Vec<(Port, u32)>) -> Self {
        let mut is_open = vec![false; all.len()];
        ports.iter().for_each(|port| is_open[leader(&mut leaders, port.1) as usize] = true);
        let (mut list, mut became) = (Vec::<Island>::new(), vec![0; all.len()]);
        let mut open = 0;
        for takes_open in [true, false] {
            open = list.len() as u32;
            for (at, &island) in all.iter().enumerate() {
                let first = leader(&mut leaders, at as u32) as usize;
                if is_open[first] != takes_open {
                    continue;
                } else if first == at {
                    became[at] = list.len() as u32;
                    list.push(island);
                } else {
                    became[at] = became[first];
                    list[became[at] as usize].add(island);
                }
            }
        }
        ports.iter_mut().for_each(|port| port.1 = became[port.1 as usize]);
        ports.shrink_to_fit();
        Self { list, open, became, ports }
    }
}

impl Island {
    fn add(&mut self, other: Self) {
        self.ground += other.ground;
        self.heights =
            [self.heights[0].min(other.heights[0]), self.heights[1].max(other.heights[1])];
        self.size += other.size;
    }
}

fn leader(leaders: &mut [u32], mut island: u32) -> u32 {
    while leaders[island as usize] != island {
        leaders[island as usize] = leaders[leaders[island as usize] as usize];
        island = leaders[island as usize];
    }
    island
}
