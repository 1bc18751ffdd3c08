//! The free cells, and how far each is from a vehicle's goal.

use crate::Work;

/// Distances are measured this far beyond a trip's start. Few detours go further.
const MARGIN: u32 = 12;

/// The free cells of a grid, numbered row by row, each joined to those on its four sides.
pub struct Floor {
    /// A wall is the cell after the last.
    sides: Vec<[u32; 4]>,
    /// By cell: `row * columns + column`.
    places: Vec<u32>,
    columns: usize,
}

impl Floor {
    /// `is_free` is asked about each `[column, row]`.
    pub fn new([columns, rows]: [usize; 2], is_free: impl Fn([usize; 2]) -> bool) -> Self {
        let free = (0..columns * rows).filter(|at| is_free([at % columns, at / columns]));
        let places = Vec::from_iter(free.map(|at| at as u32));
        let mut sides = vec![[places.len() as u32; 4]; places.len()];
        let mut above = 0;
        for (cell, &place) in places.iter().enumerate() {
            if cell > 0
                && places[cell - 1] + 1 == place
                && !(place as usize).is_multiple_of(columns)
            {
                (sides[cell][0], sides[cell - 1][2]) = (cell as u32 - 1, cell as u32);
            }
            while places[above] + (columns as u32) < place {
                above += 1;
            }
            if places[above] + columns as u32 == place {
                (sides[cell][1], sides[above][3]) = (above as u32, cell as u32);
            }
        }
        Self { sides, places, columns }
    }

    /// How many cells are free.
    pub fn cell_count(&self) -> usize {
        self.places.len()
    }

    /// The number of the cell at `[column, row]`, if that is free.
    pub fn cell(&self, [column, row]: [usize; 2]) -> Option<u32> {
        self.places.binary_search(&((row * self.columns + column) as u32)).ok().map(|it| it as u32)
    }

    /// The column and row of a cell.
    pub fn place(&self, cell: u32) -> [usize; 2] {
        let place = self.places[cell as usize] as usize;
        [place % self.columns, place / self.columns]
    }

    #[inline]
    pub(super) fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + use<> {
        let wall = self.sides.len() as u32;
        self.sides[cell as usize].into_iter().filter(move |&it| it != wall)
    }
}

/// One vehicle's ends, and the distances to its goal.
pub(super) struct Trip {
    pub(super) start: u32,
    pub(super) goal: u32,
    /// Its steps, if it were alone.
    pub(super) length: u32,
    /// By cell: one more than the distance, up to the most that fits; or 0 if it was not measured.
    marks: Vec<u16>,
    /// No cell that was not measured is nearer than this.
    beyond: u32,
}

impl Trip {
    /// `None` if no way leads to the goal.
    pub(super) fn new(floor: &Floor, [start, goal]: [u32; 2], work: &mut Work) -> Option<Self> {
        let mut trip = Self { start, goal, length: u32::MAX, marks: Vec::new(), beyond: 0 };
        trip.measure(floor, MARGIN, work);
        (trip.length != u32::MAX).then_some(trip)
    }

    pub(super) fn measure_all(&mut self, floor: &Floor, work: &mut Work) {
        if !work.is_halted() {
            self.measure(floor, u32::MAX, work);
        }
    }

    /// A breadth-first search. It has no branch on the cell, which makes it twice as fast.
    fn measure(&mut self, floor: &Floor, margin: u32, work: &mut Work) {
        let wall = floor.cell_count();
        let mut marks = vec![0_u16; wall + 1];
        (marks[wall], marks[self.goal as usize]) = (u16::MAX, 1);
        let (mut ring, mut next) = (vec![self.goal], Vec::new());
        let (mut distance, mut measured) = (0, 0);
        while !ring.is_empty() && distance <= self.length.saturating_add(margin) {
            if marks[self.start as usize] != 0 {
                self.length = self.length.min(distance);
            }
            distance += 1;
            let (mark, mut count) = (u16::try_from(distance + 1).unwrap_or(u16::MAX), 0);
            next.resize(4 * ring.len(), 0);
            for &cell in &ring {
                for side in floor.sides[cell as usize] {
                    let old = marks[side as usize];
                    marks[side as usize] = old | (mark * u16::from(old == 0));
                    next[count] = side;
                    count += usize::from(old == 0);
                }
            }
            next.truncate(count);
            measured += count;
            std::mem::swap(&mut ring, &mut next);
        }
        (self.marks, self.beyond) = (marks, distance.min(u32::from(u16::MAX) - 1));
        work.spend(1 + measured / 8);
    }

    /// The steps from `cell` to the goal, or fewer.
    #[inline]
    pub(super) fn distance(&self, cell: u32) -> u32 {
        u32::from(self.marks[cell as usize]).checked_sub(1).unwrap_or(self.beyond)
    }

    /// The cells of a shortest way.
    pub(super) fn way(&self, floor: &Floor) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self.start), |&cell| {
            floor.neighbours(cell).find(|&next| self.distance(next) < self.distance(cell))
        })
    }
}
