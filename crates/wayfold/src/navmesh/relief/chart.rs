//! The cells, seams and nodes of the polygons that a search has come to.
//!
//! A node belongs to one polygon, and to each cell there that holds it. That is found from where it is,
//! so facets need not meet corner to corner. Both sides of an edge have nodes at the same places, each
//! at its own height.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::seams::Spacing;
use super::spread::Ground;
use crate::base::sort::Sort;
use crate::base::stamped::Stamped;
use crate::geometry::tolerance::{LEVEL, STRAIGHT, SURFACE};
use crate::geometry::{Spot, Vec2, bounds_of};
use crate::navmesh::MeshView;
use crate::navmesh::lift::find_creases;
use crate::navmesh::mesh::{EdgeId, NONE, PolygonId};
use crate::navmesh::surface::{Facet, Plane};

/// A node this near to a facet is in it. Baked stairs have facets a millimetre wide that are all but upright.
const TOUCH: f64 = 1e-5;

#[derive(Clone, Copy)]
pub(super) enum Role {
    Inner,
    /// The origin of this edge.
    Vertex(EdgeId),
    /// It is this many nodes on from the origin of the edge.
    Edge(EdgeId, u32),
    Target(u32),
    Source,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) spot: Spot,
    pub(super) cost: f64,
    /// `NONE` at the corner of a cell.
    pub(super) seam: u32,
    /// The metres of its seam that it stands for, to either side. 0 if that is sharp.
    pub(super) gap: f32,
    pub(super) polygon: PolygonId,
    pub(super) role: Role,
    /// Its run of [`Chart::homes`].
    pub(super) homes: [u32; 2],
    /// The beam that it is best reached by.
    pub(super) beam: u32,
    pub(super) is_open: bool,
}

pub(super) struct Cell {
    pub(super) slope: Vec2,
    /// Its run of [`Chart::members`].
    pub(super) members: Range<usize>,
}

/// A place on an edge that gets a node on each side.
#[derive(Clone, Copy)]
struct Mark {
    plan: Vec2,
    /// To the left of the edge, and to its right.
    heights: [f64; 2],
    /// As [`Node::gap`]. `None` where the slope of the edge may change.
    gap: Option<f32>,
}

#[derive(Default)]
pub(super) struct Chart {
    pub(super) spacing: Spacing,
    pub(super) nodes: Vec<Node>,
    pub(super) seams: Vec<[Spot; 2]>,
    pub(super) cells: Vec<Cell>,
    /// The nodes of each cell, and the cells of each node.
    pub(super) members: Vec<u32>,
    pub(super) homes: Vec<u32>,
    /// Each target, by the polygons that hold it, sorted.
    pub(super) targets: Vec<(PolygonId, u32, Spot)>,
    /// By polygon: its first cell.
    first_cells: Stamped<u32>,
    /// By edge: the node at its origin, and how many lie between that and its end.
    runs: Stamped<(u32, u32)>,
    /// The rest is for the polygon in hand.
    facets: Vec<Facet>,
    marks: Vec<Mark>,
    breaks: Vec<f64>,
    known: FxHashSet<[[i64; 2]; 2]>,
    by_x: Vec<(f64, u32)>,
    pairs: Vec<(u32, u32)>,
}

impl Node {
    fn new(polygon: PolygonId, spot: Spot, role: Role) -> Self {
        let (cost, homes) = (f64::INFINITY, [0; 2]);
        Self { spot, cost, seam: NONE, gap: 0.0, polygon, role, homes, beam: NONE, is_open: false }
    }
}

impl Chart {
    pub(super) fn reset(&mut self, view: MeshView) {
        self.nodes.clear();
        self.seams.clear();
        self.cells.clear();
        self.members.clear();
        self.homes.clear();
        self.targets.clear();
        self.first_cells.reset(view.mesh.polygon_count());
        self.runs.reset(view.mesh.edge_count());
    }

    /// The node at the origin of `edge`, and how many lie between that and its end.
    #[inline]
    pub(super) fn run(&mut self, ground: Ground, edge: EdgeId) -> (u32, u32) {
        self.runs.get(edge.index()).unwrap_or_else(|| {
            self.draw(ground, ground.view.mesh.seat(edge).1);
            self.runs.get(edge.index()).unwrap_or_default()
        })
    }

    /// Adds a node that only leads to others.
    pub(super) fn add_source(&mut self, ground: Ground, polygon: PolygonId, spot: Spot) -> u32 {
        let first = self.first_cells.get(polygon.index());
        let first = first.unwrap_or_else(|| self.draw(ground, polygon));
        self.find_facets(ground.view, polygon);
        let known = self.homes.len() as u32;
        let holding = self.facets.iter().zip(first..).filter(|it| holds(it.0, spot.plan));
        self.homes.extend(holding.map(|it| it.1));
        if self.homes.len() as u32 == known {
            self.homes.push(first + nearest(&self.facets, spot.plan));
        }
        let homes = [known, self.homes.len() as u32];
        self.nodes.push(Node { homes, ..Node::new(polygon, spot, Role::Source) });
        self.nodes.len() as u32 - 1
    }

    /// Gives the polygon's first cell.
    fn draw(&mut self, ground: Ground, polygon: PolygonId) -> u32 {
        let (first_node, first_cell) = (self.nodes.len(), self.cells.len() as u32);
        self.first_cells.set(polygon.index(), first_cell);
        self.find_facets(ground.view, polygon);
        ground.view.mesh.edge_ids(polygon).for_each(|edge| self.add_edge(ground, edge));
        self.known.clear();
        for at in 0..self.facets.len() {
            let [a, b, c] = self.facets[at];
            [[a, b], [b, c], [c, a]]
                .into_iter()
                .for_each(|it| self.add_crease(ground, polygon, it));
        }
        let targets = self.targets[self.targets.partition_point(|it| it.0 < polygon)..].iter();
        let target = |&(_, number, spot): &_| Node::new(polygon, spot, Role::Target(number));
        self.nodes.extend(targets.take_while(|it| it.0 == polygon).map(target));
        self.add_cells(ground.view, polygon, first_node);
        first_cell
    }

    /// Lists those that may lie in `polygon`; none if it is planar.
    fn find_facets(&mut self, view: MeshView, polygon: PolygonId) {
        let own = bounds_of(view.mesh.edges(polygon).iter().map(|edge| edge.origin), [0.0; 2]);
        let is_near = |facet: &&Facet| {
            let other = bounds_of(facet.iter().map(|corner| corner.plan), [0.0; 2]);
            (0..2).all(|axis| other.min[axis] <= own.max[axis] && own.min[axis] <= other.max[axis])
        };
        self.facets.clear();
        self.facets.extend(surface(view, polygon).1.iter().filter(is_near));
    }

    fn add_edge(&mut self, ground: Ground, edge: EdgeId) {
        let (view, own) = (ground.view, ground.view.mesh.edge(edge));
        let (other, [a, b]) =
            (own.neighbour().filter(|&it| view.is_open(it)), view.mesh.ends(edge));
        // Both sides must get the same marks, to the bit.
        let side = usize::from(b.precedes(a));
        let mut sides = [own.polygon, other.unwrap_or(own.polygon)];
        sides.rotate_left(side);
        self.mark(ground, if side == 0 { [a, b] } else { [b, a] }, sides);
        if side == 1 {
            self.marks.reverse();
        }
        let spot = |mark: &Mark| Spot { plan: mark.plan, height: mark.heights[side] };
        let count = self.marks.len() - 2;
        self.runs.set(edge.index(), (self.nodes.len() as u32, count as u32));
        for (at, mark) in self.marks[..=count].iter().enumerate() {
            let role = if at == 0 { Role::Vertex(edge) } else { Role::Edge(edge, at as u32) };
            let mut node = Node::new(own.polygon, spot(mark), role);
            if let Some(gap) = mark.gap {
                (node.seam, node.gap) = (self.seams.len() as u32 - 1, gap);
            } else if let Some(end) = self.marks[at + 1..].iter().find(|it| it.gap.is_none()) {
                let mut seam = [spot(mark), spot(end)];
                seam.rotate_left(side);
                self.seams.push(seam);
            }
            self.nodes.push(node);
        }
    }

    /// Fills `marks`, ends included, for the edge between two polygons. They are the same at a wall.
    fn mark(&mut self, ground: Ground, line @ [a, b]: [Vec2; 2], sides: [PolygonId; 2]) {
        let (Ground { view, relief, .. }, length) = (ground, a.distance(b));
        let Self { breaks, marks, spacing, .. } = self;
        let (is_wall, margin) = (sides[0] == sides[1], TOUCH / length);
        let surfaces = sides.map(|polygon| surface(view, polygon));
        breaks.clear();
        for facet in surfaces[usize::from(is_wall)..].iter().flat_map(|it| it.1) {
            find_creases(facet, line, length, |share, _| breaks.push(share));
        }
        breaks.retain(|&share| margin < share && share < 1.0 - margin);
        breaks.arrange_by(f64::total_cmp);
        breaks.dedup_by(|next, kept| *next - *kept <= margin);

        let weights = sides.map(|polygon| view.weight(polygon));
        let is_one_plane =
            surfaces.iter().all(|it| it.1.is_empty()) && are_parallel(surfaces[0].0, surfaces[1].0);
        let corner =
            |plan| Mark { plan, heights: sides.map(|it| view.spot(it, plan).height), gap: None };
        let mut last = corner(a);
        marks.clear();
        marks.push(last);
        for next in breaks.iter().map(|&share| a.lerp(b, share)).chain([b]).map(corner) {
            let seams = [0, 1].map(|side| {
                [last, next].map(|end| Spot { plan: end.plan, height: end.heights[side] })
            });
            let rises = seams.map(|[from, to]| to.height - from.height);
            let is_sharp = weights[0] != weights[1]
                || (rises[0] - rises[1]).abs() > 2.0 * SURFACE
                || (relief.ascent > 0.0 && rises[0].abs() > SURFACE && !is_one_plane);
            let length = last.plan.distance(next.plan);
            let mut add = |share: f64, gap: f64| {
                let spots = seams.map(|[from, to]| from.lerp(to, share));
                let (heights, gap) = (spots.map(|it| it.height), Some((gap * length) as f32));
                marks.push(Mark { plan: spots[0].plan, heights, gap });
            };
            if !is_wall {
                spacing.divide(seams[0], is_sharp, (relief, weights[0].max(weights[1])), &mut add);
            }
            marks.push(next);
            last = next;
        }
    }

    /// Adds the part of a facet's side that is inside `polygon`, unless another facet has.
    fn add_crease(&mut self, ground: Ground, polygon: PolygonId, ends: [Spot; 2]) {
        let name = |spot: Spot| [spot.plan.x, spot.plan.y].map(|it| (it / STRAIGHT).round() as i64);
        let names = ends.map(name);
        if !self.known.insert([names[0].min(names[1]), names[0].max(names[1])]) {
            return;
        }
        let (mut shares, mut are_inner) = ([0.0_f64, 1.0_f64], [true; 2]);
        for (edge, end) in ground.view.mesh.sides(polygon) {
            let along = (end - edge.origin).unit();
            let depths @ [from, to] = ends.map(|it| along.cross(it.plan - edge.origin));
            if from.max(to) <= TOUCH {
                return;
            } else if from < 0.0 {
                shares[0] = shares[0].max(from / (from - to));
            } else if to < 0.0 {
                shares[1] = shares[1].min(from / (from - to));
            }
            are_inner = [0, 1].map(|at| are_inner[at] && depths[at] > TOUCH);
        }
        if shares[0] >= shares[1] {
            return;
        }
        let Self { nodes, seams, spacing, known, .. } = self;
        for at in (0..2).filter(|&at| are_inner[at] && known.insert([names[at]; 2])) {
            nodes.push(Node::new(polygon, ends[at], Role::Inner));
        }
        let seam @ [a, b] = shares.map(|share| ends[0].lerp(ends[1], share));
        let (number, length) = (seams.len() as u32, a.plan.distance(b.plan));
        let is_sharp = ground.relief.ascent > 0.0 && (b.height - a.height).abs() > SURFACE;
        seams.push(seam);
        let costs = (ground.relief, ground.view.weight(polygon));
        spacing.divide(seam, is_sharp, costs, &mut |share, gap| {
            let node = Node::new(polygon, a.lerp(b, share), Role::Inner);
            nodes.push(Node { seam: number, gap: (gap * length) as f32, ..node });
        });
    }

    /// Shares out the nodes from `first` on.
    fn add_cells(&mut self, view: MeshView, polygon: PolygonId, first: usize) {
        let Self { nodes, cells, members, homes, facets, by_x, pairs, .. } = self;
        let (own, first_cell) = (first as u32..nodes.len() as u32, cells.len() as u32);
        if facets.is_empty() {
            let known = members.len();
            members.extend(own);
            cells.push(Cell { slope: surface(view, polygon).0, members: known..members.len() });
            let run = [homes.len() as u32, homes.len() as u32 + 1];
            homes.push(first_cell);
            return nodes[first..].iter_mut().for_each(|node| node.homes = run);
        }
        by_x.clear();
        by_x.extend(own.clone().map(|node| (nodes[node as usize].spot.plan.x, node)));
        by_x.arrange_by(|a, b| a.0.total_cmp(&b.0));
        pairs.clear();
        for (facet, cell) in facets.iter().zip(0..) {
            let (bounds, is_inside) =
                (bounds_of(facet.iter().map(|it| it.plan), [0.0; 2]), inside(facet));
            let from = by_x[by_x.partition_point(|it| it.0 < bounds.min[0] - TOUCH)..].iter();
            for &(_, number) in from.take_while(|it| it.0 <= bounds.max[0] + TOUCH) {
                let node = &mut nodes[number as usize];
                if (bounds.min[1] - TOUCH..=bounds.max[1] + TOUCH).contains(&node.spot.plan.y)
                    && is_inside(node.spot.plan) >= -TOUCH
                {
                    pairs.push((cell, number));
                    node.homes[1] += 1;
                }
            }
        }
        for (node, number) in nodes[first..].iter_mut().zip(own) {
            if node.homes[1] == 0 {
                let cell = nearest(facets, node.spot.plan);
                pairs.insert(pairs.partition_point(|it| it.0 <= cell), (cell, number));
            }
            let known = homes.len();
            homes.resize(known + node.homes[1].max(1) as usize, 0);
            node.homes = [known as u32; 2];
        }
        let mut pairs = pairs.iter().peekable();
        for (&facet, cell) in facets.iter().zip(0..) {
            let known = members.len();
            while let Some(&(_, number)) = pairs.next_if(|it| it.0 == cell) {
                let end = &mut nodes[number as usize].homes[1];
                homes[*end as usize] = first_cell + cell;
                *end += 1;
                members.push(number);
            }
            cells.push(Cell { slope: Plane::through(facet).slope, members: known..members.len() });
        }
    }
}

/// The facets of `polygon`; or if it needs none, its slope.
fn surface(view: MeshView<'_>, polygon: PolygonId) -> (Vec2, &[Facet]) {
    let (surfaces, uncut) = (&view.navmesh.surfaces, view.mesh.uncut(polygon));
    let ((plane, facets), [low, high]) = (surfaces.get(uncut), surfaces.range(uncut));
    if high - low <= SURFACE { (Vec2::default(), &[]) } else { (plane.slope, facets) }
}

pub(super) fn are_parallel(slope: Vec2, other: Vec2) -> bool {
    (slope - other).length_squared() <= LEVEL * LEVEL
}

/// Gives how far inside the sides of `facet` a point is.
fn inside(&[a, b, c]: &Facet) -> impl Fn(Vec2) -> f64 {
    let sides = [[a, b], [b, c], [c, a]].map(|[a, b]| (a.plan, (b.plan - a.plan).unit()));
    move |point| {
        let [a, b, c] = sides.map(|(origin, along)| along.cross(point - origin));
        a.min(b).min(c)
    }
}

fn holds(facet: &Facet, point: Vec2) -> bool {
    inside(facet)(point) >= 0.0
}

/// 0 if there are none.
fn nearest(facets: &[Facet], point: Vec2) -> u32 {
    let distance = |&[a, b, c]: &Facet| {
        let sides =
            [[a, b], [b, c], [c, a]].map(|[a, b]| point.distance_to_segment(a.plan, b.plan));
        sides.into_iter().fold(f64::INFINITY, f64::min)
    };
    facets.iter().map(distance).zip(0..).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |it| it.1)
}
