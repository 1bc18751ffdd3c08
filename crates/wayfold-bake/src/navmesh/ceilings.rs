//! Telling ceilings from floors that are wound the wrong way.
//!
//! Both face down, with another floor below. A floor can be walked to from the ground, so at least
//! half of all that is joined to it has nothing below. The rest are ceilings if walls hold them up,
//! nothing stands on them, and they cover most of the level, where their tops would outweigh its
//! floors. Others do no more harm than any roof, and may be decks that only a lift reaches.

use super::floors::{Floors, Member, NONE};
use super::regions::{Region, Regions};
use crate::scene::Scene;
use crate::sort::sort;
use crate::topology::Sets;
use crate::voxels::Columns;

/// More than this share of a ceiling faces down over another floor. The rest is the tops of walls.
const CEILING_SHARE: f64 = 0.6;

/// At least this share of a ceiling's rim is on top of a wall.
const WALLED_SHARE: f64 = 0.1;
/// With less than this share of all that faces down, it needs no walls: a vault breaks into scraps.
const SCRAP_SHARE: f64 = 0.02;
/// A solid stands on a floor that is this near, in metres, to the height of its foot.
const RESTING: f32 = 0.1;

/// A link between two floors: the cell and the height of the first, with the link's axis.
type Crossing = ([i32; 2], u32);

/// Counts of cells.
#[derive(Clone, Copy, Default)]
struct Tally {
    all: usize,
    doubtful: usize,
    rim: usize,
    walled_rim: usize,
    /// Beside the foot of a solid.
    loaded: usize,
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.all += other.all;
        self.doubtful += other.doubtful;
        self.rim += other.rim;
        self.walled_rim += other.walled_rim;
        self.loaded += other.loaded;
    }

    fn is_mostly_doubtful(&self) -> bool {
        self.doubtful as f64 > CEILING_SHARE * self.all as f64
    }

    /// `doubtful` cells are in the whole level.
    fn is_ceiling(&self, doubtful: usize) -> bool {
        let is_walled = self.walled_rim as f64 >= WALLED_SHARE * self.rim as f64;
        let is_scrap = (self.all as f64) < SCRAP_SHARE * doubtful as f64;
        self.is_mostly_doubtful() && self.loaded == 0 && (is_walled || is_scrap)
    }
}

/// What one region has to say.
pub(crate) struct Survey {
    tally: Tally,
    /// Its links to other regions, in any tile.
    crossings: Vec<Crossing>,
}

/// One for each region.
pub(super) fn survey(
    scene: &Scene,
    columns: &Columns,
    floors: &Floors,
    regions: &Regions,
) -> Vec<Survey> {
    let mut surveys = Vec::from_iter(regions.list().iter().map(|it| Survey::of(floors, it)));
    for member @ Member { floor, .. } in floors.rims() {
        if let Some(Survey { tally, .. }) = surveys.get_mut(regions.of(floor) as usize) {
            tally.rim += 1;
            let own = floors.get(floor);
            // A wall right on the border of two cells is in the outer one.
            let has_wall =
                |side| columns.has_wall_up_to(member.beyond(side, NONE).column(floors), own.height);
            tally.walled_rim += usize::from(!own.may_be_ceiling || (0..4).any(has_wall));
        }
    }
    for foot in &scene.shells.feet {
        let round =
            |axis| floors.window.clamp(axis, [-1, 1].map(|by| foot[axis].floor() as i64 + by));
        let columns = round(0).flat_map(|x| round(1).map(move |y| floors.window.column([x, y])));
        for floor in columns.flat_map(|column| floors.in_column(column)) {
            if let Some(survey) = surveys.get_mut(regions.of(floor) as usize) {
                let rests = (floors.get(floor).height - foot[2] as f32).abs() <= RESTING;
                survey.tally.loaded += usize::from(rests);
            }
        }
    }
    surveys
}

impl Survey {
    fn of(floors: &Floors, region: &Region) -> Self {
        let crossings = region.exits.iter().map(|&(member, side, beyond)| {
            let first = if side < 2 { member } else { member.beyond(side, beyond) };
            let cell =
                [0, 1].map(|at| (floors.window.first[at] + i64::from(first.cell[at])) as i32);
            (cell, floors.get(first.floor).height.to_bits() & !1 | side as u32 & 1)
        });
        let doubtful = region.members.iter().filter(|it| floors.get(it.floor).may_be_ceiling);
        let tally =
            Tally { all: region.members.len(), doubtful: doubtful.count(), ..Tally::default() };
        Self { tally, crossings: crossings.collect() }
    }

    /// Its cells of floor: all, and the doubtful ones.
    pub(super) fn cells(&self) -> [usize; 2] {
        [self.tally.all, self.tally.doubtful]
    }

    /// Whether the region is likely to be part of a ceiling.
    pub(super) fn suggests_a_ceiling(&self) -> bool {
        self.tally.is_mostly_doubtful()
    }
}

/// Whether [`find`] can find any in a level with these cells of floor: all, and the doubtful ones.
pub(crate) fn may_be_any([all, doubtful]: [u64; 2]) -> bool {
    // Ceilings are at least a third of all, and mostly doubtful.
    doubtful > 0 && 3.0 * doubtful as f64 >= CEILING_SHARE * all as f64
}

/// For each region, whether it is on top of a ceiling.
pub(crate) fn find(regions: &[&Survey]) -> Vec<bool> {
    if regions.iter().all(|survey| survey.tally.doubtful == 0) {
        return vec![false; regions.len()];
    }
    let numbered = || regions.iter().zip(0..);
    let mut crossings: Vec<(Crossing, u32)> = numbered()
        .flat_map(|(survey, region)| survey.crossings.iter().map(move |&it| (it, region)))
        .collect();
    sort(&mut crossings);
    let mut sets = Sets::new(regions.len());
    for pair in crossings.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        sets.join(pair[0].1, pair[1].1);
    }
    let mut totals = vec![Tally::default(); regions.len()];
    for (survey, region) in numbered() {
        totals[sets.root(region) as usize].add(survey.tally);
    }
    let doubtful = totals.iter().map(|total| total.doubtful).sum();
    let ground = |ceilings: bool| -> usize {
        totals
            .iter()
            .filter(|total| total.is_ceiling(doubtful) == ceilings)
            .map(|total| total.all)
            .sum()
    };
    let cover_the_level = 2 * ground(true) >= ground(false);
    numbered()
        .map(|(_, at)| cover_the_level && totals[sets.root(at) as usize].is_ceiling(doubtful))
        .collect()
}
