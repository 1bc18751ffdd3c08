//! The layer that shows a navmesh: its ground, walls and repairs.
//!
//! The surface is cut into thin levels that are painted from the lowest up. That shades it by
//! height, and puts stacked floors in the right order however long their ramps are.

mod colouring;
mod cover;
mod drape;
mod levels;
mod lines;
mod storey;

use wayfold::{Map, NavMesh};

use self::colouring::Colouring;
use self::levels::{Band, Levels};
use self::lines::Lines;
use crate::Error;
use crate::numbers::{count, decimal, grouped};
use crate::outline::Region;
use crate::page::{Layer, Swatch};
use crate::room::{self, Room};
use crate::shapes::Shape;
use crate::sight::{Sample, Sight};
use crate::style::{self, FLAT};
use crate::theme::Theme;
use crate::view::{Spot, View};

/// Metres. Overlapping ground further apart in height than this is two floors, not a step.
const STACKED: f64 = 0.6;
/// More rings than this would bury the map. The engine lists the ones that matter most first.
const MAX_NEAR_MISSES: usize = 100;

/// A navmesh as it lies on the page.
pub(crate) struct DrawnNavMesh<'a> {
    mesh: &'a NavMesh,
    view: View,
    /// In the order of their polygons.
    facets: Vec<Facet>,
    /// The heights that are shown in colour, if only one storey is.
    storey: Option<Band>,
    /// The heights of the ground that is shown in colour.
    heights: Band,
}

/// A flat triangle of the surface.
struct Facet {
    corners: [Spot; 3],
    polygon: usize,
}

/// The line under the title.
pub(crate) fn summary(mesh: &NavMesh, floor: Option<f64>) -> String {
    let ground: f64 = mesh.islands().iter().map(|island| island.ground).sum();
    let ground = if ground < 100.0 { decimal(ground, 2) } else { grouped(ground.round() as usize) };
    let storey = floor.map(|height| format!(" · the storey at height {}", decimal(height, 2)));
    format!(
        "{} · {} · {ground} m²{}",
        count(mesh.polygons().len(), "polygon"),
        count(mesh.islands().len(), "island"),
        storey.unwrap_or_default()
    )
}

impl<'a> DrawnNavMesh<'a> {
    pub(crate) fn new(
        map: &Map,
        mesh: &'a NavMesh,
        view: View,
        floor: Option<f64>,
    ) -> Result<Self, Error> {
        let mut facets = Vec::new();
        for polygon in mesh.polygons() {
            facets.extend(polygon.triangles().into_iter().map(|triangle| Facet {
                corners: triangle.map(|point| view.spot(point)),
                polygon: polygon.id().index(),
            }));
        }
        let reach = (map.agent().height / 2.0).max(FLAT);
        let storey = floor.map(|height| Band { low: height - reach, high: height + reach });
        let heights = match floor.zip(storey) {
            Some((height, band)) => storey::heights(&facets, band)
                .ok_or_else(|| storey::missing(&facets, height, reach))?,
            None => Band::of(facets.iter().flat_map(|facet| &facet.corners)),
        };
        Ok(Self { mesh, view, facets, storey, heights })
    }

    /// Draws the surface. A search's picture has no use for heights and repairs, and leaves them out.
    pub(crate) fn draw(&self, theme: Theme<'_>, room: Option<&Room>, layer: &mut Layer) {
        let colouring = Colouring::new(self.mesh, theme);
        let shaded = self.heights.depth() >= FLAT;
        let levels = match self.storey {
            Some(band) if shaded => Levels::new(band, STACKED),
            None if shaded => Levels::new(self.heights, STACKED),
            _ => Levels::single(self.heights),
        };
        let lines = Lines::new(self);
        let ghosted = self.storey.is_some_and(|band| self.draw_other_storeys(band, &lines, layer));

        let (regions, shown) = self.regions(&levels, &colouring);
        let shades = commonest_shades(&regions, &levels);
        let mut strokes = lines.by_level(self, &levels);
        let mut cramped = room.into_iter().flat_map(|room| self.outside(room, &levels));
        for (level, regions) in regions.into_iter().enumerate() {
            for (paint, region) in regions.into_iter().enumerate() {
                layer.shapes.extend(region.fill(colouring.colour(paint, levels.share(level))));
            }
            layer.shapes.extend(cramped.next().and_then(|region| region.tint(room::TINT)));
            layer.shapes.append(&mut strokes.shapes[level]);
        }

        if let Theme::Search(_) = theme {
            return;
        }
        colouring.explain(&shown, shades, layer);
        if shaded {
            let [low, high] = [self.heights.low, self.heights.high].map(|end| decimal(end, 2));
            let steps = std::array::from_fn(|step| {
                levels.share(
                    levels.level(self.heights.low + self.heights.depth() * step as f64 / 7.0),
                )
            });
            layer.explain(colouring.scale(&shown, steps), format!("height {low} to {high}"));
        }
        room.inspect(|_| room::explain(layer));
        if ghosted {
            layer.explain(Swatch::Fill(style::GHOST), "other storeys");
        }
        layer.legend.append(&mut strokes.legend);
        match self.storey {
            Some(band) => storey::draw_cuts(&self.facets, band, layer),
            None => lines.draw_covered_walls(self, layer),
        }
        lines.draw_seams(self, layer);
        self.draw_near_misses(layer);
    }

    /// The ground of each paint in each level, and whether each polygon has any of it.
    fn regions(&self, levels: &Levels, colouring: &Colouring) -> (Vec<Vec<Region>>, Vec<bool>) {
        let mut regions = vec![vec![Region::default(); colouring::PAINTS]; levels.count()];
        let mut shown = vec![false; self.mesh.polygons().len()];
        for facet in &self.facets {
            let Some(part) = self.in_storey(&facet.corners) else { continue };
            shown[facet.polygon] = true;
            let paint = colouring.paint(facet.polygon);
            levels.slice(&part, |level, piece| regions[level][paint].add(piece));
        }
        (regions, shown)
    }

    /// The ground in each level that is not in `room`.
    fn outside(&self, room: &Room, levels: &Levels) -> Vec<Region> {
        let mut regions = vec![Region::default(); levels.count()];
        for part in self.facets.iter().filter_map(|facet| self.in_storey(&facet.corners)) {
            levels.slice(&part, |level, piece| regions[level].add(piece));
        }
        for part in room.triangles(self.view).filter_map(|corners| self.in_storey(&corners)) {
            levels.slice(&part, |level, piece| regions[level].subtract(piece));
        }
        regions
    }

    /// Greys out what is not wholly in `band`, and tells whether there is any such.
    fn draw_other_storeys(&self, band: Band, lines: &Lines, layer: &mut Layer) -> bool {
        let mut region = Region::default();
        for facet in &self.facets {
            if !facet.corners.iter().all(|corner| band.contains(corner.height)) {
                region.add(&facet.corners);
            }
        }
        let Some(ghost) = region.fill(style::GHOST) else { return false };
        layer.shapes.extend([ghost, lines.ghost_walls()]);
        true
    }

    fn draw_near_misses(&self, layer: &mut Layer) {
        let pen = style::NEAR_MISS.pen(2.0);
        let all = &self.mesh.repairs().near_misses;
        let spots = all.iter().map(|miss| self.view.spot(miss.point));
        let spots: Vec<_> = spots
            .filter(|spot| self.storey.is_none_or(|band| band.contains(spot.height)))
            .collect();
        for spot in spots.iter().take(MAX_NEAR_MISSES) {
            let (centre, stroke) = (spot.at, Some(pen));
            layer.shapes.push(Shape::Disc { centre, radius: 5.0, fill: None, stroke });
        }
        let label = match spots.len() {
            0 => return,
            1..=MAX_NEAR_MISSES => "near miss".to_owned(),
            total => format!("near miss (first {MAX_NEAR_MISSES} of {})", grouped(total)),
        };
        layer.explain(Swatch::Ring(pen), label);
    }

    fn facets_of(&self, polygon: usize) -> &[Facet] {
        let before = |polygon| self.facets.partition_point(|facet| facet.polygon < polygon);
        &self.facets[before(polygon)..before(polygon + 1)]
    }

    /// The part of a triangle or a segment that is shown in colour.
    fn in_storey(&self, corners: &[Spot]) -> Option<Vec<Spot>> {
        match self.storey {
            Some(band) => band.part(corners),
            None => Some(corners.to_vec()),
        }
    }
}

/// For each paint, the height from 0 to 1 at which most of it is, so that its swatch can match.
fn commonest_shades(regions: &[Vec<Region>], levels: &Levels) -> [f64; colouring::PAINTS] {
    std::array::from_fn(|paint| {
        let area = |level: &usize| regions[*level][paint].area();
        levels.share((0..levels.count()).max_by(|a, b| area(a).total_cmp(&area(b))).unwrap_or(0))
    })
}

impl Sight for DrawnNavMesh<'_> {
    fn hidden(&self, samples: &[Sample]) -> Vec<bool> {
        match self.storey {
            Some(band) => samples.iter().map(|sample| !band.contains(sample.spot.height)).collect(),
            None => cover::covered(self, samples, STACKED),
        }
    }

    fn hidden_means(&self) -> &'static str {
        if self.storey.is_some() { "on another storey" } else { "under a floor" }
    }
}
