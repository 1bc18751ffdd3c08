//! Where obstacles split an edge. Both polygons of the edge get the same bits.

use crate::base::sort::Sort;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Vec2, crossing, orient};
use crate::navmesh::mesh::{EdgeId, Mesh};

/// The ends of `edge`, in an order that its twin agrees on.
pub(super) fn ends(mesh: &Mesh, edge: EdgeId) -> [Vec2; 2] {
    let [a, b] = mesh.ends(edge);
    if a.precedes(b) { [a, b] } else { [b, a] }
}

/// The origin of `edge`, and then in turn each point where one of `lines` crosses it or ends on it.
pub(super) fn points(
    mesh: &Mesh,
    edge: EdgeId,
    lines: impl Iterator<Item = [Vec2; 2]>,
) -> Vec<Vec2> {
    let [a, b] = ends(mesh, edge);
    let mut found = Vec::new();
    for line in lines {
        let count = found.len();
        for end in line.into_iter().filter(|end| end.distance_to_segment(a, b) <= FLUSH) {
            found.push(if orient(a, b, end) == 0.0 { end } else { end.onto_segment(a, b) });
        }
        if let Some(share) = crossing([a, b], line).filter(|_| found.len() == count) {
            // A line along an axis keeps its coordinate, so that round numbers stay round.
            let ([c, d], at) = (line, a.lerp(b, share));
            found.push(Vec2::new(
                if c.x == d.x { c.x } else { at.x },
                if c.y == d.y { c.y } else { at.y },
            ));
        }
    }
    let key = |point: &Vec2| [point.share_along(a, b) + 0.0, point.x + 0.0, point.y + 0.0];
    found.arrange_by(|one, other| {
        key(one).partial_cmp(&key(other)).unwrap_or(std::cmp::Ordering::Equal)
    });
    found.retain(|point| point.distance(b) > FLUSH);
    found.insert(0, a);
    found.dedup_by(|next, kept| next.distance(*kept) <= FLUSH);
    if mesh.edge(edge).origin == b {
        found[0] = b;
        found[1..].reverse();
    }
    found
}
