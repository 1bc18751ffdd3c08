//! A connected surface of a level: in one piece, or welded together from several.

use std::sync::{Arc, OnceLock};

use wayfold::{Piece, Point};

use super::Measures;
use super::bins::column_of;
use crate::boxes::{Boxes, Extent};
use crate::components::{self, Component};
use crate::geometry::{self, Position};
use crate::mesh::{Frame, Mesh};
use crate::solids::Form;
use crate::sort::sort;
use crate::topology::{Edges, welded};

/// A surface with no more triangles needs no tree to find them.
const FEW: usize = 32;

/// A piece, with its id.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) id: Arc<str>,
    pub(super) piece: Arc<Piece>,
}

pub(super) struct Surface {
    sources: Arc<[Source]>,
    /// Each is one of the sources, and one of its triangles.
    triangles: Vec<[u32; 2]>,
    pub(super) extent: Extent,
    /// `None` for the triangles that are left over, being flat or there twice.
    pub(super) form: Option<Form>,
    /// The welded ends of its free edges, in order.
    rim: Vec<[[i64; 3]; 2]>,
    tree: OnceLock<Boxes>,
}

/// One triangle of a piece.
#[derive(Clone, Copy)]
pub(super) struct Triangle<'a> {
    pub(super) source: &'a Source,
    pub(super) number: usize,
}

impl Triangle<'_> {
    pub(super) fn points(&self) -> [Point; 3] {
        let piece = &self.source.piece;
        piece.indices[self.number].map(|vertex| piece.vertices[vertex as usize])
    }

    pub(super) fn corners(&self, frame: &Frame) -> [Position; 3] {
        self.points().map(|point| frame.position(point))
    }

    pub(super) fn area(&self) -> u8 {
        self.source.piece.areas.get(self.number).copied().unwrap_or(0)
    }

    pub(super) fn is_obstacle(&self) -> bool {
        self.source.piece.obstacle_only.get(self.number) == Some(&true)
    }
}

impl Surface {
    /// Those of one piece by itself.
    pub(super) fn of_piece(source: &Source, measures: &Measures) -> Vec<Arc<Self>> {
        let Piece { vertices, indices, .. } = &*source.piece;
        let triangles = Vec::from_iter((0..indices.len() as u32).map(|number| [0, number]));
        let mesh = measures.frame.mesh_of(vertices, indices);
        Self::find(&[source.clone()].into(), &triangles, &mesh, measures)
    }

    /// Those that `parts` make together. Each must be of one piece.
    pub(super) fn welded_from(parts: &[Arc<Self>], measures: &Measures) -> Vec<Arc<Self>> {
        let sources = parts.iter().map(|part| part.source().clone()).collect();
        let own = parts.iter().zip(0..);
        let triangles = own.flat_map(|(part, at)| part.triangles.iter().map(move |it| [at, it[1]]));
        let points = parts.iter().flat_map(|part| part.triangles()).flat_map(|it| it.points());
        let (triangles, points) = (Vec::from_iter(triangles), Vec::from_iter(points));
        let indices = soup(triangles.len());
        Self::find(&sources, &triangles, &measures.frame.mesh_of(&points, &indices), measures)
    }

    fn find(
        sources: &Arc<[Source]>,
        triangles: &[[u32; 2]],
        mesh: &Mesh,
        measures: &Measures,
    ) -> Vec<Arc<Self>> {
        let surface = |own: &[u32], component: Option<&Component>| {
            let ends = component.iter().flat_map(|it| &it.rim).map(|edge| {
                let [a, b] = edge.map(|end| welded(end, mesh.cell));
                [a.min(b), a.max(b)]
            });
            let mut rim = Vec::from_iter(ends);
            sort(&mut rim);
            Arc::new(Self {
                sources: Arc::clone(sources),
                triangles: own.iter().map(|&at| triangles[at as usize]).collect(),
                extent: geometry::extent(own.iter().flat_map(|&at| mesh.corners(at as usize))),
                form: component.map(|it| Form::of(it, mesh, measures.headroom)),
                rim,
                tree: OnceLock::new(),
            })
        };
        let components = match measures.tiles.hollow_solids {
            true => Vec::new(),
            false => components::find(mesh, &Edges::new(mesh), measures.headroom),
        };
        let mut is_left = vec![true; mesh.len()];
        components.iter().flat_map(|it| &it.triangles).for_each(|&at| is_left[at as usize] = false);
        let left = Vec::from_iter((0..mesh.len() as u32).filter(|&at| is_left[at as usize]));
        let connected = components.iter().map(|it| surface(&it.triangles, Some(it)));
        connected.chain((!left.is_empty()).then(|| surface(&left, None))).collect()
    }

    /// That of its first triangle.
    pub(super) fn source(&self) -> &Source {
        self.triangle(0).source
    }

    /// Orders surfaces the same way after any edits.
    pub(super) fn rank(&self) -> (&str, usize) {
        (&self.source().id, self.triangle(0).number)
    }

    pub(super) fn len(&self) -> usize {
        self.triangles.len()
    }

    pub(super) fn is_open(&self) -> bool {
        !self.rim.is_empty()
    }

    /// Whether the two are of different pieces, and have a free edge in common.
    pub(super) fn is_welded_to(&self, other: &Self) -> bool {
        let (few, many) =
            if self.rim.len() < other.rim.len() { (self, other) } else { (other, self) };
        few.rim.iter().any(|edge| many.rim.binary_search(edge).is_ok())
            && self.source().id != other.source().id
    }

    fn triangle(&self, at: usize) -> Triangle<'_> {
        let [source, number] = self.triangles[at].map(|it| it as usize);
        Triangle { source: &self.sources[source], number }
    }

    pub(super) fn triangles(&self) -> impl Iterator<Item = Triangle<'_>> {
        (0..self.len()).map(|at| self.triangle(at))
    }

    /// At least those that overlap `region` in plan view.
    pub(super) fn near(&self, region: &Extent, frame: &Frame) -> Vec<Triangle<'_>> {
        match self.tree(frame) {
            Some(tree) => tree
                .overlapping(&column_of(region))
                .into_iter()
                .map(|at| self.triangle(at))
                .collect(),
            None => self.triangles().collect(),
        }
    }

    pub(super) fn tree(&self, frame: &Frame) -> Option<&Boxes> {
        let extent = |triangle: Triangle| geometry::extent(triangle.corners(frame));
        let build = || Boxes::new(&Vec::from_iter(self.triangles().map(extent)));
        (self.len() > FEW).then(|| self.tree.get_or_init(build))
    }
}

/// The indices of triangles that each have three vertices of their own.
pub(super) fn soup(triangles: usize) -> Vec<[u32; 3]> {
    (0..triangles as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect()
}
