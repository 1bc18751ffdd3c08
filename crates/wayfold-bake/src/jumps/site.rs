//! The triangles round one ledge, in its frame, and the floor that they make along a line.

use std::ops::Range;

use super::body::Body;
use super::ledges::Ledge;
use crate::boxes::{self, Boxes, Extent};
use crate::convex::{self, Plane};
use crate::geometry::{self, Position};
use crate::ground::Ground;
use crate::plan::{Vec2, cell_of, where_positive};
use crate::scene::Part;

/// The triangles that a tile's flights can meet.
pub(super) struct Surroundings<'a> {
    ground: &'a Ground<'a>,
    boxes: Boxes,
}

pub(super) struct Face {
    pub(super) corners: [Position; 3],
    pub(super) extent: Extent,
    pub(super) part: Part,
    /// As [`Scene::inner_sides`](crate::scene::Scene::inner_sides).
    pub(super) inner_sides: u8,
}

/// Its *places* are at even steps along the ledge, and go on past both ends by the agent's radius.
pub(super) struct Site<'a> {
    pub(super) body: &'a Body,
    /// Floors come first.
    pub(super) faces: Vec<Face>,
    /// One for each floor.
    planes: Vec<Plane>,
    spacing: f64,
    /// How many places the radius covers.
    pub(super) padding: usize,
    pub(super) count: usize,
}

/// How far out it is at the ledge's start, and how much further for each metre along.
pub(super) type Line = [f64; 2];

impl<'a> Surroundings<'a> {
    pub(super) fn new(ground: &'a Ground<'a>) -> Self {
        let extent = |&triangle: &u32| geometry::extent(ground.corners(triangle));
        let extents = Vec::from_iter(ground.tile.surroundings.iter().map(extent));
        Self { ground, boxes: Boxes::new(&extents) }
    }
}

impl<'a> Site<'a> {
    /// With all that an agent of this size can meet.
    pub(super) fn new(
        Surroundings { ground, boxes }: &Surroundings,
        ledge: &Ledge,
        body: &'a Body,
        [radius, height]: [f64; 2],
    ) -> Self {
        let ([low, high], aside) = (ledge.extent, radius + 2.0 * body.spacing);
        let leeway = body.step + body.unevenness + 2.0 * aside * ledge.tilt.abs() + body.inset;
        let low = [-aside, low[1] - body.inset - aside, low[2] - body.drop - leeway];
        let out = high[1] + body.furthest_landing() + 2.0 * radius - body.radius;
        let high = [ledge.length + aside, out, high[2] + height + leeway];
        let corners = [low, [low[0], high[1], low[2]], [high[0], low[1], high[2]], high];
        let region = boxes::around(&corners.map(|at| ledge.position(at)), 0.0, [0.0; 2]);

        let (mut faces, mut others) = (Vec::new(), Vec::new());
        for number in boxes.overlapping(&region) {
            let triangle = ground.tile.surroundings[number];
            let corners = ground.corners(triangle).map(|at| ledge.in_frame(at));
            let (extent, part) = (geometry::extent(corners), ground.scene.parts[triangle as usize]);
            if (0..2).all(|axis| extent[0][axis] <= high[axis] && extent[1][axis] >= low[axis]) {
                let inner_sides = ground.scene.inner_sides[triangle as usize];
                let list = if part.is_floor() { &mut faces } else { &mut others };
                list.push(Face { corners, extent, part, inner_sides });
            }
        }
        let planes = faces.iter().map(|face| Plane::of(face.corners)).collect();
        faces.append(&mut others);
        let steps = (ledge.length / body.spacing - 1e-6).ceil();
        let spacing = ledge.length / steps;
        let padding = (body.radius / spacing - 1e-6).ceil() as usize;
        Self { body, faces, planes, spacing, padding, count: steps as usize + 1 + 2 * padding }
    }

    pub(super) fn floors(&self) -> &[Face] {
        &self.faces[..self.planes.len()]
    }

    /// The rise for a metre of a face, if it is floor.
    pub(super) fn steepness(&self, face: usize) -> Option<f64> {
        self.planes.get(face).map(|plane| plane.slope.length())
    }

    /// How far along the ledge a place is.
    #[inline]
    pub(super) fn along(&self, place: usize) -> f64 {
        (place as f64 - self.padding as f64) * self.spacing
    }

    /// Those on the ledge itself.
    pub(super) fn own_places(&self) -> Range<usize> {
        self.padding..self.count - self.padding
    }

    /// Those of `among` that are between two distances along the ledge.
    #[inline]
    pub(super) fn places(&self, [from, to]: [f64; 2], among: &Range<usize>) -> Range<usize> {
        let first = cell_of(-from / self.spacing + 1e-6).saturating_neg();
        let end = cell_of(to / self.spacing + 1e-6).saturating_add(1);
        let [first, end] = [first, end].map(|at| {
            at.saturating_add(self.padding as i64).clamp(among.start as i64, among.end as i64)
        });
        first as usize..end.max(first) as usize
    }

    /// Calls `visit` with the place, the height and the steepness of each floor on `line`.
    pub(super) fn floors_on(
        &self,
        [out, slant]: Line,
        places: &Range<usize>,
        mut visit: impl FnMut(usize, f64, f64),
    ) {
        let [first, last] = [self.along(places.start), self.along(places.end)];
        let ends = [first, last].map(|along| [along, out + slant * along, 0.0]);
        let [low, high] = geometry::extent(ends);
        for (Face { corners, extent, .. }, plane) in self.faces.iter().zip(&self.planes) {
            if (0..2).any(|axis| extent[0][axis] > high[axis] || extent[1][axis] < low[axis]) {
                continue;
            }
            let turn = geometry::normal(*corners)[2].signum();
            let shares = convex::sides(corners).fold([0.0, 1.0], |range, side| {
                let [at_0, at_1] = ends.map(|end| turn * convex::leftness(side, end) + 1e-9);
                where_positive(range, at_0, at_1)
            });
            if shares[0] <= shares[1] {
                let steepness = plane.slope.length();
                for place in self.places(shares.map(|it| first + (last - first) * it), places) {
                    let along = self.along(place);
                    visit(place, plane.height(Vec2([along, out + slant * along])), steepness);
                }
            }
        }
    }

    /// For each of `places`, the height of the highest floor under `ceiling` that is `out` from the
    /// ledge, if all of the agent stands on it. Any other place has none.
    pub(super) fn footing(
        &self,
        out: f64,
        places: &Range<usize>,
        ceiling: impl Fn(usize) -> f64,
    ) -> Vec<Option<f64>> {
        let Body { radius, step, .. } = *self.body;
        let padded = places.start - self.padding..places.end + self.padding;
        let mut highest = vec![(f64::NEG_INFINITY, 0.0); self.count];
        self.floors_on([out, 0.0], &padded, |place, height, steepness| {
            if height <= ceiling(place.clamp(places.start, places.end - 1))
                && (height, steepness) > highest[place]
            {
                highest[place] = (height, steepness);
            }
        });
        let mut footing = vec![None; self.count];
        let mut unbroken = 0;
        for place in padded.start + 1..padded.end {
            let [(before, _), (height, steepness)] = [highest[place - 1], highest[place]];
            let goes_on = (height - before).abs() <= step + steepness * self.spacing;
            unbroken = if goes_on { unbroken + 1 } else { 0 };
            if unbroken >= 2 * self.padding {
                footing[place - self.padding] = Some(highest[place - self.padding].0);
            }
        }
        for side in [-radius, radius] {
            let mut is_held = vec![false; self.count];
            if footing[places.clone()].iter().any(Option::is_some) {
                self.floors_on([out + side, 0.0], places, |place, height, steepness| {
                    let (middle, own_steepness) = highest[place];
                    let most = step + radius * steepness.max(own_steepness);
                    is_held[place] |= (height - middle).abs() <= most;
                });
            }
            places.clone().filter(|&place| !is_held[place]).for_each(|at| footing[at] = None);
        }
        footing
    }
}
