//! The lines on a navmesh: polygon edges, seams and walls, as heavy as the scale allows.

use super::levels::Levels;
use super::{DrawnNavMesh, STACKED, cover, drape};
use crate::outline::Segments;
use crate::page::{Entry, Layer, Swatch};
use crate::shapes::{Shape, distance};
use crate::sight::Stretches;
use crate::style::{self, Stroke};
use crate::view::Spot;

/// Square page units. Where the mean polygon is smaller, its edges would only grey the ground.
const MIN_POLYGON_FOR_EDGES: f64 = 60.0;
/// Metres. Lines are painted as if this far above their own ground, which so never covers them.
const LIFT: f64 = STACKED * 0.75;

/// Metres. A seam is known only by its ends, so ground this far above it may still be its own.
const SEAM_CLEARANCE: f64 = 1.5;

pub(super) struct Lines {
    edges: Kind,
    seams: Kind,
    walls: Kind,
}

struct Kind {
    name: &'static str,
    pen: Stroke,
    segments: Vec<[Spot; 2]>,
}

/// What to draw after the ground of each level, and the legend of it all.
pub(super) struct Strokes {
    pub(super) shapes: Vec<Vec<Shape>>,
    pub(super) legend: Vec<Entry>,
}

impl Kind {
    fn entry(&self) -> Entry {
        let swatch = Swatch::Line(Stroke { width: self.pen.width.max(1.0), ..self.pen });
        Entry { swatch, label: self.name.to_owned() }
    }
}

impl Lines {
    pub(super) fn new(surface: &DrawnNavMesh<'_>) -> Self {
        let DrawnNavMesh { mesh, view, .. } = surface;
        let ground = mesh.islands().iter().map(|island| island.ground).sum::<f64>();
        let ground = ground * view.scale * view.scale;
        let with_edges = ground / mesh.polygons().len() as f64 >= MIN_POLYGON_FOR_EDGES;

        let (mut edges, mut walls, mut corners) = (Vec::new(), Vec::new(), Vec::new());

        for polygon in mesh.polygons() {
            let facets = surface.facets_of(polygon.id().index());
            corners.clear();
            corners.extend(polygon.corners());
            for (index, (from, neighbour)) in corners.iter().enumerate() {
                let ends =
                    [*from, corners[(index + 1) % corners.len()].0].map(|end| view.spot(end));
                let segments = || drape::edge(ends, facets, view.scale);
                match neighbour {
                    None => walls.extend(segments()),
                    Some(other) if with_edges && other.index() > polygon.id().index() => {
                        edges.extend(segments());
                    }
                    Some(_) => {}
                }
            }
        }
        let seams = mesh.repairs().seams.iter();
        let seams: Vec<_> =
            seams.map(|seam| [seam.from, seam.to].map(|end| view.spot(end))).collect();

        // Each kind of line may ink only a small share of the ground.
        let width = |segments: &[[Spot; 2]], share: f64, most: f64| {
            let length: f64 = segments.iter().map(|[from, to]| distance(from.at, to.at)).sum();
            (share * ground / length.max(1.0)).clamp(0.3, most)
        };
        let seam_pen = style::SEAM.pen(width(&seams, 0.02, 2.6));
        let wall_pen = style::WALL.pen(width(&walls, 0.1, 1.5));
        let edge_pen = style::WALL.faded(58).pen(0.7);
        Self {
            edges: Kind { name: "polygon edge", pen: edge_pen, segments: edges },
            seams: Kind { name: "repaired seam", pen: seam_pen, segments: seams },
            walls: Kind { name: "wall", pen: wall_pen, segments: walls },
        }
    }

    pub(super) fn by_level(&self, surface: &DrawnNavMesh<'_>, levels: &Levels) -> Strokes {
        let shapes = (0..levels.count()).map(|_| Vec::new()).collect();
        let mut strokes = Strokes { shapes, legend: Vec::new() };
        for kind in [&self.edges, &self.walls] {
            let mut sliced = vec![Segments::default(); levels.count()];
            let mut shown = false;
            for mut part in kind.segments.iter().filter_map(|ends| surface.in_storey(ends)) {
                shown = true;
                part.iter_mut().for_each(|end| end.height += LIFT);
                levels.slice(&part, |level, piece| {
                    sliced[level].add(piece[0].at, piece[piece.len() - 1].at);
                });
            }
            for (shapes, segments) in strokes.shapes.iter_mut().zip(sliced) {
                shapes.push(Shape::stroked(segments.join(), kind.pen));
            }
            strokes.legend.extend(shown.then(|| kind.entry()));
        }
        strokes
    }

    /// Draws the seams that are in sight.
    pub(super) fn draw_seams(&self, surface: &DrawnNavMesh<'_>, layer: &mut Layer) {
        let seams: Vec<_> =
            self.seams.segments.iter().filter_map(|ends| surface.in_storey(ends)).collect();
        let stretches = Stretches::of(&seams, |samples| match surface.storey {
            Some(_) => vec![false; samples.len()],
            None => cover::covered(surface, samples, SEAM_CLEARANCE),
        });
        if !stretches.seen.is_empty() {
            layer.shapes.push(Shape::stroked(stretches.seen, self.seams.pen));
            layer.legend.push(self.seams.entry());
        }
    }

    /// Every wall, faintly, to go under the chosen storey.
    pub(super) fn ghost_walls(&self) -> Shape {
        let mut segments = Segments::default();
        self.walls.segments.iter().for_each(|[from, to]| segments.add(from.at, to.at));
        Shape::stroked(segments.join(), style::FRAME.pen(self.walls.pen.width * 0.7))
    }

    /// Shows through the upper floors why a route under them turns where it does.
    pub(super) fn draw_covered_walls(&self, surface: &DrawnNavMesh<'_>, layer: &mut Layer) {
        if surface.heights.depth() <= STACKED {
            return;
        }
        let covered = |samples: &[_]| cover::covered(surface, samples, STACKED);
        let mut segments = Segments::default();
        for line in Stretches::of(&self.walls.segments, covered).hidden {
            line.windows(2).for_each(|ends| segments.add(ends[0], ends[1]));
        }
        let lines = segments.join();
        if !lines.is_empty() {
            let pen = style::WALL.faded(130).pen(self.walls.pen.width * 0.7).dashed(2.0, 3.5);
            layer.shapes.push(Shape::stroked(lines, pen));
            layer.explain(Swatch::Line(Stroke { width: 1.0, ..pen }), "wall under a floor");
        }
    }
}
