//! Joining open edges that overlap: T-junctions, cracks between tiles, and steps.
//!
//! An exact search needs neighbours to share whole edges in plan view. So the ends of each overlap
//! are first made vertices of both sides, and edges that then match are linked.

use super::draft::{Draft, HalfEdge};
use super::overlap::{self, Overlap};
use super::stitch::Stitcher;
use crate::MeshOptions;
use crate::geometry::{Spot, tolerance};

/// Joining moves edges a little, which can bring others within reach. More rounds add nothing on
/// real exports.
const ROUNDS: usize = 3;
/// How many weld distances apart a near miss can be.
const NEAR_MISS_GAPS: f64 = 4.0;
/// How many seam heights apart a near miss can be.
const NEAR_MISS_STEPS: f64 = 2.0;

#[derive(Default)]
pub(super) struct Joined {
    pub(super) t_junctions: usize,
    pub(super) seams: Vec<JoinedEdge>,
    pub(super) near_misses: Vec<Overlap>,
}

pub(super) struct JoinedEdge {
    pub(super) edge: HalfEdge,
    pub(super) ends: [Spot; 2],
    pub(super) step: f64,
}

pub(super) fn join(draft: &mut Draft, options: &MeshOptions) -> Joined {
    let (gap, step) = (options.weld + tolerance::SLIVER, options.seam_height + tolerance::LEVEL);
    let is_joinable = |overlap: &Overlap| overlap.gap <= gap && overlap.step <= step;
    let nearby = |draft: &Draft| {
        overlap::find(draft, options.weld, NEAR_MISS_GAPS * gap, NEAR_MISS_STEPS * step)
    };

    let mut joined = Joined::default();
    let mut overlaps = nearby(draft);
    for _ in 0..ROUNDS {
        let joinable: Vec<Overlap> = overlaps
            .iter()
            .copied()
            .filter(|overlap| is_joinable(overlap) && !is_spike(draft, overlap))
            .collect();
        if joinable.is_empty() {
            break;
        }
        joined.t_junctions += Stitcher::new(draft, gap).stitch(&joinable);
        let before = joined.seams.len();
        draft.link_matching(
            |draft, one, other| Some(draft.step(one, other)).filter(|&found| found <= step),
            |draft, edge| {
                let step = draft.step(edge, draft.twin(edge));
                joined.seams.push(JoinedEdge { edge, ends: draft.ends(edge), step });
            },
        );
        overlaps = nearby(draft);
        if joined.seams.len() == before {
            break;
        }
    }
    overlaps.retain(|overlap| overlap.clearance >= -gap && !is_spike(draft, overlap));
    joined.near_misses = overlaps;
    joined
}

/// Whether the edges are the two sides of one sharp tip of floor, with the floor between them.
fn is_spike(draft: &Draft, overlap: &Overlap) -> bool {
    let [one, other] = overlap.edges;
    // The fan from one edge to the other is a sliver, not nearly a full turn.
    [(one, other), (other, one)].into_iter().any(|(leaving, arriving)| {
        let [tip, toward] = draft.vertices(leaving);
        let mut spoke = leaving;
        while draft.vertices(arriving)[1] == tip {
            let back = spoke.next().next();
            if draft.orient([tip, toward, draft.vertices(back)[0]]) <= 0.0 {
                return false;
            }
            if !draft.twin(back).exists() {
                return back == arriving;
            }
            spoke = draft.twin(back);
        }
        false
    })
}
