//! Where lines split a stretch of border. The leaves on both sides get the same bits.

use std::cmp::Ordering;

use super::exposure::Part;
use super::rect::Rect;
use crate::base::sort::Sort;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Vec2, crossing, orient};
use crate::navmesh::mesh::{EdgeId, Mesh};

/// The ends of `edge`, in an order that its twin agrees on.
pub(super) fn ends(mesh: &Mesh, edge: EdgeId) -> [Vec2; 2] {
    ordered(mesh.ends(edge))
}

fn ordered([a, b]: [Vec2; 2]) -> [Vec2; 2] {
    if a.precedes(b) { [a, b] } else { [b, a] }
}

/// Adds the start of `stretch` to `rim`, and then in turn each point where one of `lines` crosses it
/// or ends on it.
pub(super) fn extend<'a>(
    rim: &mut Vec<Vec2>,
    stretch: [Vec2; 2],
    parts: impl Iterator<Item = &'a Part>,
) {
    let ([a, b], mut found) = (ordered(stretch), Vec::new());
    let bounds = Rect::of_line(stretch).grown(FLUSH);
    let is_on =
        |&end: &Vec2| bounds.overlaps(&Rect::at(end)) && end.distance_to_segment(a, b) <= FLUSH;
    let lines = parts.filter(|part| part.bounds.overlaps(&bounds)).flat_map(|part| &part.lines);
    lines.filter(|&&line| bounds.overlaps(&Rect::of_line(line))).for_each(|&line| {
        let count = found.len();
        for end in line.into_iter().filter(is_on) {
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
    });
    let key = |point: &Vec2| ((*point - a).dot(b - a), point.x, point.y);
    found.arrange_by(|one, other| key(one).partial_cmp(&key(other)).unwrap_or(Ordering::Equal));
    // Adding zero takes the sign off a zero, which the order cannot tell.
    found.iter_mut().for_each(|point| *point = *point + Vec2::default());
    found.retain(|point| point.distance(a).min(point.distance(b)) > FLUSH);
    found.dedup_by(|next, kept| next.distance(*kept) <= FLUSH);
    if stretch[0] == b {
        found.reverse();
    }
    rim.push(stretch[0]);
    rim.extend(found);
}
