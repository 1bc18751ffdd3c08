//! The heights of polygons: a plane, or a few triangles where the ground is uneven.
//!
//! Keeping heights out of the topology lets one search polygon cover rolling ground, and lets two
//! neighbours differ in height at a step.

use std::ops::Range;

use super::NavMesh;
use super::mesh::{Mesh, PolygonId};
use super::tiles::Homes;
use crate::base::features::ForPieces;
use crate::geometry::{Box3, Spot, Vec2, orient, triangulate};

/// A triangle of ground, anticlockwise in plan view.
pub(super) type Facet = [Spot; 3];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plane {
    pub(super) anchor: Spot,
    /// The rise for a metre along each plan axis.
    pub(super) slope: Vec2,
}

impl Plane {
    pub(super) fn through([a, b, c]: Facet) -> Self {
        let (u, v) = (b.plan - a.plan, c.plan - a.plan);
        let (rise_u, rise_v) = (b.height - a.height, c.height - a.height);
        let area = orient(a.plan, b.plan, c.plan);
        let slope = [rise_u * v.y - rise_v * u.y, rise_v * u.x - rise_u * v.x];
        let [x, y] = slope.map(|rise| if rise == 0.0 { 0.0 } else { rise / area });
        Self { anchor: a, slope: Vec2::new(x, y) }
    }

    #[inline]
    pub(super) fn height(&self, at: Vec2) -> f64 {
        self.anchor.height + self.slope.dot(at - self.anchor.plan)
    }
}

struct Heights {
    plane: Plane,
    /// Empty if the polygon is planar.
    facets: Range<u32>,
    low: f64,
    high: f64,
}

/// The surface of each polygon, in order.
#[derive(Default)]
pub(super) struct Surfaces {
    heights: Vec<Heights>,
    facets: Vec<Facet>,
    /// If it is the tiles that have them.
    homes: ForPieces<Homes>,
}

impl Surfaces {
    pub(super) fn of_tiles(homes: ForPieces<Homes>) -> Self {
        Self { homes, ..Self::default() }
    }

    /// The polygon's heights, and the list that its facets are in.
    #[inline]
    fn own(&self, polygon: PolygonId) -> (&Heights, &[Facet]) {
        let home = self.homes.get().map(|homes| homes.of(polygon));
        let (all, own) = home.map_or((self, polygon), |(tile, own)| (&tile.navmesh.surfaces, own));
        (&all.heights[own.index()], &all.facets)
    }

    /// Adds the next polygon's surface: `facets`, or `plane` if there are none.
    pub(super) fn push(&mut self, plane: Plane, facets: &[Facet]) {
        let first = self.facets.len() as u32;
        self.facets.extend_from_slice(facets);
        let facets = first..self.facets.len() as u32;
        self.heights.push(Heights { plane, facets, low: 0.0, high: 0.0 });
    }

    #[inline]
    pub(super) fn get(&self, polygon: PolygonId) -> (&Plane, &[Facet]) {
        let (Heights { plane, facets, .. }, all) = self.own(polygon);
        (plane, &all[facets.start as usize..facets.end as usize])
    }

    /// The lowest and the highest point of `polygon`.
    pub(super) fn range(&self, polygon: PolygonId) -> [f64; 2] {
        let Heights { low, high, .. } = *self.own(polygon).0;
        [low, high]
    }

    /// Records the polygon's range of heights, and returns the box round it.
    pub(super) fn fit(&mut self, mesh: &Mesh, polygon: PolygonId) -> Box3 {
        let (plane, facets) = self.get(polygon);
        let mut bounds = Box3::around(
            mesh.edges(polygon)
                .iter()
                .map(|edge| Spot { plan: edge.origin, height: plane.height(edge.origin) }),
        );
        if !facets.is_empty() {
            let detail = Box3::around(facets.as_flattened().iter().copied());
            (bounds.min[2], bounds.max[2]) = (detail.min[2], detail.max[2]);
        }
        let own = &mut self.heights[polygon.index()];
        (own.low, own.high) = (bounds.min[2], bounds.max[2]);
        bounds
    }

    /// The height of `polygon` at a point in it.
    #[inline]
    pub(super) fn height(&self, polygon: PolygonId, at: Vec2) -> f64 {
        let (Heights { plane, facets, low, high }, all) = self.own(polygon);
        let facets = &all[facets.start as usize..facets.end as usize];
        let height = if facets.is_empty() { plane.height(at) } else { facet_height(facets, at) };
        // A point that rounding left just outside a sliver would otherwise get a wild height.
        height.max(*low).min(*high)
    }
}

/// The height of the facet that `at` is in, or else of the nearest point of any.
pub(super) fn facet_height(facets: &[Facet], at: Vec2) -> f64 {
    if let Some(height) = facets.iter().find_map(|facet| height_within(facet, at)) {
        return height;
    }
    let sides = facets.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
    let points = sides.map(|(a, b)| a.lerp(b, at.share_along(a.plan, b.plan).clamp(0.0, 1.0)));
    let nearest = points.map(|point| ((point.plan - at).length_squared(), point.height));
    nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, height)| height)
}

/// The height of `facet` at `at`, if it covers that point.
#[inline]
pub(super) fn height_within([a, b, c]: &Facet, at: Vec2) -> Option<f64> {
    let weight =
        |from: &Spot, to: &Spot| Some(orient(from.plan, to.plan, at)).filter(|w| *w >= 0.0);
    let (of_a, of_b, of_c) = (weight(b, c)?, weight(c, a)?, weight(a, b)?);
    let total = of_a + of_b + of_c;
    let rise = of_b * (b.height - a.height) + of_c * (c.height - a.height);
    (total > 0.0).then(|| a.height + rise / total)
}

impl NavMesh {
    /// The point of `polygon`'s surface that is at `plan`.
    #[inline]
    pub(super) fn spot(&self, polygon: PolygonId, plan: Vec2) -> Spot {
        Spot { plan, height: self.surfaces.height(polygon, plan) }
    }

    /// Triangles that cover `polygon`, whether it is planar or not.
    pub(super) fn facets(&self, polygon: PolygonId) -> Vec<Facet> {
        let facets = self.surfaces.get(polygon).1;
        if !facets.is_empty() {
            return facets.to_vec();
        }
        let outline: Vec<Vec2> = self.mesh.edges(polygon).iter().map(|edge| edge.origin).collect();
        let triangles = triangulate(&outline).unwrap_or_default();
        triangles.into_iter().map(|ear| ear.map(|at| self.spot(polygon, outline[at]))).collect()
    }
}
