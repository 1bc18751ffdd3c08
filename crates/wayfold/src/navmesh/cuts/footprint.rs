//! An obstacle as a navmesh sees it, and the lines along which it cuts one polygon.

use std::cmp::Ordering;
use std::sync::Arc;

use super::nesting::Nesting;
use super::rect::Rect;
use super::rim;
use crate::base::hash::hash;
use crate::base::sort::Sort;
use crate::geometry::{Box3, Prism, Spot, Vec2, are_near, bounds_of, sides, tolerance, winding};
use crate::navmesh::NavMesh;
use crate::navmesh::mesh::PolygonId;

pub(crate) struct Footprint {
    pub(in crate::navmesh) id: Arc<str>,
    pub(super) area: Option<u8>,
    /// It covers what any of these winds anticlockwise round.
    pub(super) rings: Vec<Vec<Vec2>>,
    /// In height, all floors that it covers.
    pub(super) bounds: Box3,
    /// The lowest and the highest floor that it covers, where the heights are exact.
    floors: [f64; 2],
    /// The same for polygons that may be off the ground that it stands on, in their order.
    floors_in_doubt: Vec<(PolygonId, [f64; 2])>,
}

/// A footprint on one polygon. They are ordered by their ids, as if at random.
pub(super) struct Occupant {
    hash: u64,
    pub(super) footprint: Arc<Footprint>,
    /// Where the polygon's ground rises or sinks out of the obstacle's reach.
    contours: Vec<[Vec2; 2]>,
    pub(super) nesting: Nesting,
}

impl Footprint {
    pub(crate) fn new(
        id: &Arc<str>,
        area: Option<u8>,
        rings: Vec<Vec<Vec2>>,
        floors: [f64; 2],
    ) -> Self {
        let bounds = bounds_of(rings.iter().flatten().copied(), floors);
        Self { id: Arc::clone(id), area, rings, bounds, floors, floors_in_doubt: Vec::new() }
    }

    /// That of a solid on `navmesh`.
    pub(crate) fn of(id: &Arc<str>, area: Option<u8>, prism: &Prism, navmesh: &NavMesh) -> Self {
        // The border of a cost is no wall, so it is where it is for the map's own agent.
        let source = navmesh.source().filter(|_| area.is_some());
        let ring = prism.section.grown(source.map_or(navmesh, |it| &it.navmesh).agent.radius);
        let floors_in_doubt = navmesh.floors_in_doubt(&ring, prism.heights[0], prism.floors);
        let heights = floors_in_doubt.iter().map(|&(_, floors)| floors).fold(prism.floors, span);
        Self { floors: prism.floors, floors_in_doubt, ..Self::new(id, area, vec![ring], heights) }
    }

    pub(crate) fn bounds(&self) -> Box3 {
        self.bounds
    }

    #[inline]
    pub(super) fn covers(&self, polygon: PolygonId, spot: Spot) -> bool {
        self.bounds.overlaps(&Box3::at(spot)) && {
            let [low, high] = self.floors_on(polygon);
            (low..=high).contains(&spot.height) && self.surrounds(spot.plan)
        }
    }

    /// Those that it comes within `reach` of. One across an edge that it touches counts at any
    /// height, as that may get new corners.
    pub(super) fn polygons(&self, navmesh: &NavMesh, reach: f64) -> Vec<PolygonId> {
        let (mesh, mut found) = (&navmesh.mesh, Vec::new());
        navmesh.polygon_boxes.overlapping(&self.bounds.grown(reach, 0.0, 0.0), |item| {
            let polygon = PolygonId(item);
            if self.rings.iter().any(|ring| mesh.contains(polygon, ring[0])) {
                found.push(polygon);
            }
            for edge in
                mesh.edge_ids(polygon).filter(|&it| self.touches(rim::ends(mesh, it), reach))
            {
                found.push(polygon);
                found.extend(mesh.edge(edge).neighbour());
            }
        });
        found.arrange();
        found.dedup();
        found
    }

    /// Whether [`polygons`](Self::polygons) has `polygon`.
    pub(super) fn is_on(&self, polygon: PolygonId, navmesh: &NavMesh, reach: f64) -> bool {
        let (mesh, bounds) = (&navmesh.mesh, self.bounds.grown(reach, 0.0, 0.0));
        let is_near = |polygon| navmesh.polygon_box(polygon).overlaps(&bounds);
        let is_level = is_near(polygon);
        (is_level && self.rings.iter().any(|ring| mesh.contains(polygon, ring[0])))
            || mesh.edge_ids(polygon).any(|edge| {
                self.touches(rim::ends(mesh, edge), reach)
                    && (is_level || mesh.edge(edge).neighbour().is_some_and(is_near))
            })
    }

    pub(super) fn floors_on(&self, polygon: PolygonId) -> [f64; 2] {
        let all = &self.floors_in_doubt;
        let from = &all[all.partition_point(|&(other, _)| other < polygon)..];
        let own = from.iter().take_while(|&&(other, _)| other == polygon);
        own.map(|&(_, floors)| floors).fold(self.floors, span)
    }

    /// Whether it comes within `reach` of a line on the ground.
    pub(crate) fn meets(&self, line: [Spot; 2], reach: f64) -> bool {
        self.bounds.overlaps(&Box3::around(line).grown(
            reach,
            tolerance::FOOTING,
            tolerance::FOOTING,
        )) && self.touches(line.map(|end| end.plan), reach)
    }

    /// As [`meets`](Self::meets), in plan view alone.
    fn touches(&self, line: [Vec2; 2], reach: f64) -> bool {
        let span = Rect::of_line(line).grown(reach);
        let is_near = |side| span.overlaps(&Rect::of_line(side)) && are_near(side, line, reach);
        Rect::of(&self.bounds).overlaps(&span)
            && (self.sides().any(is_near) || self.surrounds(line[0]))
    }

    fn surrounds(&self, point: Vec2) -> bool {
        self.rings.iter().any(|ring| winding(ring, point) > 0)
    }

    fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.rings.iter().flat_map(|ring| sides(ring))
    }
}

impl Occupant {
    pub(super) fn new(footprint: &Arc<Footprint>, navmesh: &NavMesh, polygon: PolygonId) -> Self {
        let ([low, high], bounds) = (navmesh.surfaces.range(polygon), footprint.bounds);
        let mut contours = Vec::new();
        for level in footprint.floors_on(polygon).into_iter().filter(|&it| low < it && it < high) {
            let facets = navmesh.facets(polygon).into_iter();
            let near = facets.filter(|&facet| Box3::around(facet).overlaps(&bounds));
            contours.extend(near.filter_map(|facet| contour(facet, level)));
        }
        let (hash, nesting) = (hash(footprint.id.as_bytes()), Nesting::default());
        Self { hash, footprint: Arc::clone(footprint), contours, nesting }
    }

    /// Whether it may cover any of `bounds`, or cut them.
    #[inline]
    pub(super) fn may_meet(&self, bounds: &Rect) -> bool {
        let footprint = &self.footprint;
        bounds.overlaps(&Rect::of(&footprint.bounds))
            && (footprint.sides().any(|side| bounds.meets(side)) || footprint.surrounds(bounds.low))
    }

    pub(super) fn line_count(&self) -> usize {
        self.footprint.rings.iter().map(Vec::len).sum::<usize>() + self.contours.len()
    }

    /// The lines along which what it covers can begin or end.
    pub(super) fn lines(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.footprint.sides().chain(self.contours.iter().copied())
    }
}

impl Ord for Occupant {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.hash.cmp(&other.hash).then_with(|| self.footprint.id.cmp(&other.footprint.id))
    }
}

impl PartialOrd for Occupant {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Occupant {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Occupant {}

/// The range of heights that holds both.
fn span(one: [f64; 2], other: [f64; 2]) -> [f64; 2] {
    [one[0].min(other[0]), one[1].max(other[1])]
}

/// The line across a facet at the height `level`.
fn contour([a, b, c]: [Spot; 3], level: f64) -> Option<[Vec2; 2]> {
    let mut ends = [[a, b], [b, c], [c, a]].into_iter().filter_map(|[one, other]| {
        let [low, high] = if one.height < other.height { [one, other] } else { [other, one] };
        let share = (level - low.height) / (high.height - low.height);
        (low.height < level && level <= high.height).then(|| low.plan.lerp(high.plan, share))
    });
    Some([ends.next()?, ends.next()?])
}
