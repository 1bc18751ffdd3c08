//! Joining open edges that overlap: T-junctions, cracks between tiles, and steps.
//!
//! An exact search needs neighbours to share whole edges in plan view. So the ends of each overlap
//! are first made vertices of both sides, and edges that then match are linked.

use rustc_hash::FxHashSet;

use super::draft::{Draft, HalfEdge};
use super::gapes;
use super::overlap::{self, Overlap};
use super::stitch::Stitcher;
use crate::MeshOptions;
use crate::geometry::{Spot, tolerance};
use crate::navmesh::leeway::Chord;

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

/// `chords` is by source face, or empty.
pub(super) fn join(draft: &mut Draft, chords: &[Option<Chord>], options: &MeshOptions) -> Joined {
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
        let before = joined.seams.len();
        joined.add(draft, &joinable, gap, |draft, [one, other]| draft.step(one, other) <= step);
        overlaps = nearby(draft);
        if joined.seams.len() == before {
            break;
        }
    }
    let mut gapes = gapes::find(draft, chords, gap, step);
    if options.loose_seams {
        gapes.extend(overlap::find_loose(draft, options.weld, gap, step));
    }
    gapes.retain(|overlap| !is_spike(draft, overlap));
    if !gapes.is_empty() {
        let faces = |draft: &Draft, edges: [HalfEdge; 2]| {
            let [one, other] = edges.map(|edge| draft.source(edge));
            [one.min(other), one.max(other)]
        };
        let pairs: FxHashSet<_> = gapes.iter().map(|it| faces(draft, it.edges)).collect();
        joined.add(draft, &gapes, gap, |draft, edges| pairs.contains(&faces(draft, edges)));
        overlaps = nearby(draft);
    }
    overlaps.retain(|overlap| overlap.clearance >= -gap && !is_spike(draft, overlap));
    joined.near_misses = overlaps;
    joined
}

impl Joined {
    /// Stitches `overlaps`, and links the edges that then match and that `fits` takes.
    fn add(
        &mut self,
        draft: &mut Draft,
        overlaps: &[Overlap],
        gap: f64,
        fits: impl Fn(&Draft, [HalfEdge; 2]) -> bool,
    ) {
        self.t_junctions += Stitcher::new(draft, gap).stitch(overlaps);
        draft.link_matching(
            |draft, one, other| fits(draft, [one, other]).then(|| draft.step(one, other)),
            |draft, edge| {
                let step = draft.step(edge, draft.twin(edge));
                self.seams.push(JoinedEdge { edge, ends: draft.ends(edge), step });
            },
        );
    }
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
