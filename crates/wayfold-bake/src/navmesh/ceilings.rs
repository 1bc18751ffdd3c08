//! Telling ceilings from floors that are wound the wrong way.
//!
//! Both face down, with another floor below. A floor can be walked to from the ground, so at least
//! half of all that is joined to it has nothing below. The rest are ceilings if they cover most of
//! the level, where their tops would outweigh its floors. Fewer do no more harm than any roof, and
//! may be decks that only a lift reaches.

use super::floors::Floors;
use super::regions::Region;
use crate::topology::Sets;

/// More than this share of a ceiling faces down over another floor. The rest is the tops of walls.
const CEILING_SHARE: f64 = 0.6;

/// A link between two floors: the cell and the height of the first, with the link's axis.
type Crossing = ([i32; 2], u32);

/// What one region has to say.
pub(super) struct Survey {
    cells: usize,
    doubtful_cells: usize,
    /// Its links to other regions, in any tile.
    crossings: Vec<Crossing>,
}

impl Survey {
    pub(super) fn of(floors: &Floors, region: &Region) -> Self {
        let crossings = region.exits.iter().map(|&(member, side, beyond)| {
            let first = if side < 2 { member } else { member.beyond(side, beyond) };
            let cell =
                [0, 1].map(|at| (floors.window.first[at] + i64::from(first.cell[at])) as i32);
            (cell, floors.get(first.floor).height.to_bits() & !1 | side as u32 & 1)
        });
        let doubtful = region.members.iter().filter(|it| floors.get(it.floor).may_be_ceiling);
        let (cells, doubtful_cells) = (region.members.len(), doubtful.count());
        Self { cells, doubtful_cells, crossings: crossings.collect() }
    }

    /// Whether the region would be a ceiling if it were joined to nothing else.
    pub(super) fn suggests_a_ceiling(&self) -> bool {
        is_ceiling(&[self.cells, self.doubtful_cells])
    }
}

fn is_ceiling(&[cells, doubtful_cells]: &[usize; 2]) -> bool {
    doubtful_cells as f64 > CEILING_SHARE * cells as f64
}

/// For each region, whether it is on top of a ceiling.
pub(super) fn find(regions: &[Survey]) -> Vec<bool> {
    if regions.iter().all(|survey| survey.doubtful_cells == 0) {
        return vec![false; regions.len()];
    }
    let numbered = || regions.iter().zip(0..);
    let mut crossings: Vec<(Crossing, u32)> = numbered()
        .flat_map(|(survey, region)| survey.crossings.iter().map(move |&it| (it, region)))
        .collect();
    crossings.sort_unstable();
    let mut sets = Sets::new(regions.len());
    for pair in crossings.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        sets.join(pair[0].1, pair[1].1);
    }
    let mut totals = vec![[0; 2]; regions.len()];
    for (survey, region) in numbered() {
        let [cells, doubtful] = &mut totals[sets.root(region) as usize];
        (*cells, *doubtful) = (*cells + survey.cells, *doubtful + survey.doubtful_cells);
    }
    let ground = |ceilings: bool| -> usize {
        totals.iter().filter(|total| is_ceiling(total) == ceilings).map(|[cells, _]| cells).sum()
    };
    let cover_the_level = 2 * ground(true) >= ground(false);
    numbered()
        .map(|(_, at)| cover_the_level && is_ceiling(&totals[sets.root(at) as usize]))
        .collect()
}
