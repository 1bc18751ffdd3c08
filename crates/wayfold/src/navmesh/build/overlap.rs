//! Finding open edges that run alongside each other.

use super::draft::{Draft, HalfEdge};
use crate::base::sort::Sort;
use crate::geometry::{Box3, Bvh, Spot, tolerance};

/// Two open edges that run opposite ways and overlap in plan view.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    pub(super) edges: [HalfEdge; 2],
    /// The two ends of the overlap, in the direction of the first edge.
    pub(super) ends: [End; 2],
    pub(super) middle: Spot,
    pub(super) length: f64,
    /// The greater distance between the edges at the two ends, in plan view.
    pub(super) gap: f64,
    /// The greater difference in height at the two ends.
    pub(super) step: f64,
    /// The least difference in height anywhere between them.
    least_step: f64,
    /// The greater distance by which the second edge lies outside the first one's triangle.
    pub(super) clearance: f64,
}

/// One end of an overlap.
#[derive(Clone, Copy)]
pub(super) struct End {
    /// Each edge's own vertex at this end, as the half-edge that starts there.
    pub(super) corners: [HalfEdge; 2],
    /// Which edge stops here, while the other runs on.
    pub(super) shorter: usize,
}

/// Every overlap longer than `shortest` whose gap and step are within these limits, in edge order.
pub(super) fn find(draft: &Draft, shortest: f64, gap: f64, step: f64) -> Vec<Overlap> {
    find_by(draft, [shortest, gap, step], |overlap| overlap.step)
}

/// As [`find`], but the step need be within its limit only somewhere.
pub(super) fn find_loose(draft: &Draft, shortest: f64, gap: f64, step: f64) -> Vec<Overlap> {
    find_by(draft, [shortest, gap, step], |overlap| overlap.least_step)
}

fn find_by(
    draft: &Draft,
    [shortest, gap, step]: [f64; 3],
    step_of: fn(&Overlap) -> f64,
) -> Vec<Overlap> {
    let edges: Vec<HalfEdge> = draft.open_edges().collect();
    let boxes: Vec<Box3> = edges.iter().map(|&edge| draft.bounds(edge)).collect();
    let tree = Bvh::new(&boxes);
    let mut overlaps = Vec::new();
    for (&edge, bounds) in edges.iter().zip(&boxes) {
        tree.overlapping(&bounds.grown(gap, step, step), |item| {
            let other = edges[item as usize];
            if other.triangle() > edge.triangle() && draft.group(other) == draft.group(edge) {
                overlaps.extend(measure(draft, [edge, other]).filter(|overlap| {
                    overlap.length > shortest.max(tolerance::SLIVER)
                        && overlap.gap <= gap
                        && step_of(overlap) <= step
                }));
            }
        });
    }
    overlaps.arrange_by_key(|overlap| overlap.edges);
    overlaps
}

fn measure(draft: &Draft, edges @ [first, second]: [HalfEdge; 2]) -> Option<Overlap> {
    let ([a, b], [c, d]) = (draft.ends(first), draft.ends(second));
    let [low, high] = [d, c].map(|spot| spot.plan.share_along(a.plan, b.plan));
    if high.min(1.0) <= low.max(0.0) {
        return None;
    }
    let onto_second =
        |spot: Spot| draft.along(second, spot.plan.share_along(c.plan, d.plan).clamp(0.0, 1.0));
    let start = if low > 0.0 { [draft.along(first, low), d] } else { [a, onto_second(a)] };
    let end = if high < 1.0 { [draft.along(first, high), c] } else { [b, onto_second(b)] };
    let greater = |of: &dyn Fn([Spot; 2]) -> f64| of(start).max(of(end));
    let along = (b.plan - a.plan) * (1.0 / a.plan.distance(b.plan));
    let rises = [start, end].map(|[own, other]| own.height - other.height);
    Some(Overlap {
        edges,
        ends: [
            End { corners: [first, second.next()], shorter: usize::from(low > 0.0) },
            End { corners: [first.next(), second], shorter: usize::from(high < 1.0) },
        ],
        middle: start[0].lerp(end[1], 0.5),
        length: start[0].plan.distance(end[0].plan),
        gap: greater(&|[own, other]| own.plan.distance(other.plan)),
        step: greater(&|[own, other]| (own.height - other.height).abs()),
        least_step: if rises[0] * rises[1] < 0.0 {
            0.0
        } else {
            rises[0].abs().min(rises[1].abs())
        },
        clearance: greater(&|[own, other]| (other.plan - own.plan).cross(along)),
    })
}
