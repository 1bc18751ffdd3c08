//! Lines across a convex polygon, as points and the segments between them, none of which cross.
//!
//! Points within a tolerance of each other become one, and a line bends to pass through each point
//! within that tolerance of it. So outlines that nearly meet do meet, and leave no slivers.

use crate::base::sort::Sort;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Box3, Bvh, Vec2, bounds_of, crossing, sides};

pub(super) struct Arrangement {
    /// The polygon's own come first.
    pub(super) points: Vec<Vec2>,
    pub(super) segments: Vec<[usize; 2]>,
}

impl Arrangement {
    /// `ring` is the polygon with `corners`, and already has a point wherever a line meets it.
    pub(super) fn new(
        corners: &[Vec2],
        ring: &[Vec2],
        lines: &[[Vec2; 2]],
        tolerance: f64,
    ) -> Self {
        let depth = |point: Vec2| {
            let depths = sides(corners).map(|[a, b]| (b - a).unit().cross(point - a));
            depths.fold(f64::INFINITY, f64::min)
        };
        let mut points = ring.to_vec();
        points.extend(lines.as_flattened().iter().filter(|&&end| depth(end) > FLUSH / 2.0));
        let tree = Bvh::new(&lines.iter().map(|&line| flat(line)).collect::<Vec<_>>());
        let mut others = Vec::new();
        for (at, &line) in lines.iter().enumerate() {
            overlapping(&tree, &flat(line), &mut others);
            let shares =
                others.iter().filter(|&&it| it > at).filter_map(|&it| crossing(line, lines[it]));
            let crossings = shares.map(|share| line[0].lerp(line[1], share));
            points.extend(crossings.filter(|&point| depth(point) > FLUSH / 64.0));
        }
        let points = merged(&points, ring.len(), tolerance);

        let tree = Bvh::new(&points.iter().map(|&point| flat([point])).collect::<Vec<_>>());
        let mut segments = Vec::new();
        for &line @ [a, b] in lines {
            overlapping(&tree, &flat(line).grown(2.0 * tolerance, 0.0, 0.0), &mut others);
            others.retain(|&it| points[it].distance_to_segment(a, b) <= 2.0 * tolerance);
            others.arrange_by(|&x, &y| {
                points[x].share_along(a, b).total_cmp(&points[y].share_along(a, b))
            });
            segments.extend(others.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        Self { points, segments }
    }
}

/// The first `fixed` of `points`, and each of the rest that is not near one that was kept.
fn merged(points: &[Vec2], fixed: usize, tolerance: f64) -> Vec<Vec2> {
    let tree = Bvh::new(&points.iter().map(|&point| flat([point])).collect::<Vec<_>>());
    let mut is_kept = vec![true; points.len()];
    for (at, &point) in points.iter().enumerate().skip(fixed) {
        tree.overlapping(&flat([point]).grown(tolerance, 0.0, 0.0), |other| {
            let other = other as usize;
            is_kept[at] &=
                !(other < at && is_kept[other] && points[other].distance(point) <= tolerance);
        });
    }
    points.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(&point, _)| point).collect()
}

fn overlapping(tree: &Bvh, region: &Box3, items: &mut Vec<usize>) {
    items.clear();
    tree.overlapping(region, |item| items.push(item as usize));
    items.arrange();
}

pub(super) fn flat<const N: usize>(points: [Vec2; N]) -> Box3 {
    bounds_of(points, [0.0; 2])
}
