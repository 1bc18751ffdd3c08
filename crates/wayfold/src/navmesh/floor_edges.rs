//! Where a level's floors truly end. A baked navmesh stops short of that, by the agent's radius.

use super::tiles::Directory;
use crate::base::codec::{Reader, Writer};
use crate::base::features::ForPieces;
use crate::geometry::{Box3, Bvh, Spot, Vec2, crossing, orient};
use crate::{Error, Point, Up};

/// A point this far past a ledge, in metres, is still on it: curved edges are only that exact.
const PAST_LEDGE: f64 = 0.01;
/// An edge is looked at this far from its ends, where the next edge cannot be mistaken for it.
const OFF_CORNER: f64 = 1e-3;

/// A stretch of the true outline of a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FloorEdge {
    /// Its ends, at the floor's height. With [`Up::plan`] as x and y, the floor is on the left.
    pub ends: [Point; 2],
    /// Why the floor ends there.
    pub kind: EdgeKind,
}

/// What ends a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeKind {
    /// Nothing is beyond it.
    Ledge,
    /// Something lower than the agent is in the way.
    Furniture,
    /// Something at least as high as the agent is in the way.
    Wall,
}

impl FloorEdge {
    /// An edge from the first of `ends` to the second.
    pub fn new(ends: [Point; 2], kind: EdgeKind) -> Self {
        Self { ends, kind }
    }
}

#[derive(Clone, Copy)]
struct Edge {
    ends: [Spot; 2],
    kind: EdgeKind,
}

/// What a straight line meets, of the edges at its own level.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Met {
    Nothing,
    /// It goes over a ledge, or comes out of furniture.
    Edge,
    /// It comes out of a wall.
    BackOfWall,
    /// It goes from a floor into furniture or a wall.
    Front,
}

pub(super) struct FloorEdges {
    edges: Vec<Edge>,
    boxes: Bvh,
    /// If it is the tiles that have them.
    tiles: ForPieces<Directory>,
}

impl FloorEdges {
    pub(super) fn new(edges: &[FloorEdge], up: Up) -> Self {
        let edge = |it: &FloorEdge| Edge { ends: it.ends.map(|end| up.spot(end)), kind: it.kind };
        Self::of(edges.iter().map(edge).collect())
    }

    fn of(edges: Vec<Edge>) -> Self {
        let boxes: Vec<Box3> = edges.iter().map(|edge| Box3::around(edge.ends)).collect();
        Self { edges, boxes: Bvh::new(&boxes), tiles: ForPieces::default() }
    }

    pub(super) fn of_tiles(tiles: Directory) -> Self {
        Self { tiles: ForPieces::new(tiles), ..Self::default() }
    }

    /// The same edges in a list of their own, if tiles have them.
    pub(super) fn gathered(&self) -> Option<Self> {
        let (everywhere, mut edges) = (Box3 { min: [f64::MIN; 3], max: [f64::MAX; 3] }, Vec::new());
        self.tiles.get()?.near(&everywhere, &mut |it| edges.extend(&it.navmesh.floor_edges.edges));
        Some(Self::of(edges))
    }

    /// Round those in its own list.
    pub(super) fn bounds(&self) -> Box3 {
        self.boxes.bounds()
    }

    fn overlapping(&self, region: &Box3, mut visit: impl FnMut(Edge)) {
        let mut search =
            |it: &Self| it.boxes.overlapping(region, |at| visit(it.edges[at as usize]));
        match self.tiles.get() {
            Some(tiles) => tiles.near(region, &mut |tile| search(&tile.navmesh.floor_edges)),
            None => search(self),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.edges.is_empty() && self.tiles.get().is_none()
    }

    /// The worst that `line` meets. An edge is at its level if within `half_storey` of it.
    pub(super) fn met_by(&self, line @ [from, to]: [Spot; 2], half_storey: f64) -> Met {
        let mut met = Met::Nothing;
        let region = Box3::around(line).grown(0.0, half_storey, half_storey);
        self.overlapping(&region, |Edge { ends: [a, b], kind }| {
            let Some(share) = crossing([from.plan, to.plan], [a.plan, b.plan]) else { return };
            let at = from.lerp(to, share);
            let height = a.lerp(b, at.plan.share_along(a.plan, b.plan)).height;
            // A line that starts on an edge has not crossed it, if it stays on the floor's side.
            let [starts, ends] = line.map(|end| orient(a.plan, b.plan, end.plan));
            if starts * ends < 0.0 && (height - at.height).abs() <= half_storey {
                met = met.max(match kind {
                    EdgeKind::Furniture | EdgeKind::Wall if starts > 0.0 => Met::Front,
                    EdgeKind::Wall => Met::BackOfWall,
                    _ => Met::Edge,
                });
            }
        });
        met
    }

    /// Calls `visit` with the height and the distance of each edge in `region` and within `reach` of
    /// `plan` that has that point on its floor.
    pub(super) fn floors_at(
        &self,
        plan: Vec2,
        region: &Box3,
        reach: f64,
        half_storey: f64,
        mut visit: impl FnMut(f64, f64),
    ) {
        self.overlapping(region, |Edge { ends: [a, b], kind }| {
            let length = a.plan.distance(b.plan);
            let off_corner = (OFF_CORNER / length).min(0.5);
            let nearest =
                a.lerp(b, plan.share_along(a.plan, b.plan).clamp(off_corner, 1.0 - off_corner));
            let distance = nearest.plan.distance(plan);
            let is_in_sight = || {
                let short_of_it = nearest.plan.lerp(plan, (1e-6 / distance).min(1.0));
                let line = [plan, short_of_it].map(|plan| Spot { plan, ..nearest });
                self.met_by(line, half_storey) == Met::Nothing
            };
            let is_in_front = orient(a.plan, b.plan, plan) >= 0.0 && distance <= reach;
            if (kind == EdgeKind::Ledge && distance <= PAST_LEDGE) || (is_in_front && is_in_sight())
            {
                visit(nearest.height, distance);
            }
        });
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.list(&self.edges, |out, edge| {
            edge.ends.iter().for_each(|end| out.f64s([end.plan.x, end.plan.y, end.height]));
            out.u8(edge.kind as u8);
        });
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Error> {
        let edges = input.list(49, |input| {
            let ends = input.array(|input| input.coordinates().map(|end| Up::Z.spot(end)))?;
            let kinds = [EdgeKind::Ledge, EdgeKind::Furniture, EdgeKind::Wall];
            let kind = kinds.get(usize::from(input.u8()?)).copied();
            Ok(Edge {
                ends,
                kind: kind.ok_or_else(|| Error::damaged("a floor's edge is of no kind"))?,
            })
        });
        edges.map(Self::of)
    }
}

impl Default for FloorEdges {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}
