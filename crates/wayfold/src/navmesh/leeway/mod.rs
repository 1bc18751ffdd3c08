//! How far the real ground may lie above or below a navmesh that has no height detail.
//!
//! Unity and Recast put a polygon's corners on the ground, but in between it cuts through hills and
//! spans valleys, as a chord does an arc. Positions in a game are on the real ground, metres from
//! such a polygon. So each doubtful triangle of the source is kept as a [`Chord`], and a point or
//! an obstacle that is on no floor as it stands may belong to one of those.

mod floors;

use super::mesh::PolygonId;
use super::surface::{Facet, facet_height};
use crate::Error;
use crate::base::codec::{Reader, Writer};
use crate::base::sort::Sort;
use crate::geometry::{Box3, Bvh, Spot, Up, Vec2};

/// The rise over run (45°) at which the ground can part from a triangle, starting at a corner.
const PARTING_SLOPE: f64 = 1.0;

/// A triangle that is known to touch the ground only at its corners.
#[derive(Clone, Copy)]
pub(super) struct Chord {
    pub(super) corners: Facet,
    /// The furthest that the ground can be from it.
    pub(super) most: f64,
}

impl Chord {
    /// How far above or below it the ground can be at `plan`.
    pub(super) fn leeway(&self, plan: Vec2) -> f64 {
        let limits = self.corners.iter().map(|corner| PARTING_SLOPE * corner.plan.distance(plan));
        limits.fold(self.most, f64::min)
    }

    fn spot(&self, plan: Vec2) -> Spot {
        Spot { plan, height: facet_height(&[self.corners], plan) }
    }
}

/// The chords of a navmesh, each with the polygon that it went into.
pub(super) struct Leeway {
    chords: Vec<(PolygonId, Chord)>,
    /// Round all the ground that each may stand for.
    boxes: Bvh,
}

impl Default for Leeway {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Leeway {
    pub(super) fn new(chords: Vec<(PolygonId, Chord)>) -> Self {
        let bounds = |(_, it): &(_, Chord)| Box3::around(it.corners).grown(0.0, it.most, it.most);
        Self { boxes: Bvh::new(&Vec::from_iter(chords.iter().map(bounds))), chords }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.chords.is_empty()
    }

    /// That of a navmesh made of just these polygons, whose ids must rise.
    pub(super) fn of(&self, kept: &[PolygonId]) -> Self {
        let renumber = |(polygon, chord): &(PolygonId, Chord)| {
            kept.binary_search(polygon).ok().map(|number| (PolygonId(number as u32), *chord))
        };
        Self::new(self.chords.iter().filter_map(renumber).collect())
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(&self.chords, |out, (polygon, chord)| {
            out.u32s([polygon.0]);
            chord.corners.iter().for_each(|&corner| out.f64s(Up::Z.point(corner)));
            out.f64s([chord.most]);
        });
    }

    pub(super) fn read(input: &mut Reader, polygon_count: usize) -> Result<Self, Error> {
        let chords = input.list(84, |input| {
            let [polygon] = input.u32s()?;
            if polygon as usize >= polygon_count {
                return Err(Error::damaged("it gives leeway to a polygon that it does not have"));
            }
            let corners = input.array(|input| input.coordinates().map(|it| Up::Z.spot(it)))?;
            let [most] = input.coordinates()?.map(f64::abs);
            Ok((PolygonId(polygon), Chord { corners, most }))
        });
        chords.map(Self::new)
    }

    fn overlapping(&self, region: &Box3) -> Vec<&(PolygonId, Chord)> {
        let mut items = Vec::new();
        self.boxes.overlapping(region, |item| items.push(item));
        items.arrange();
        items.into_iter().map(|item| &self.chords[item as usize]).collect()
    }
}
