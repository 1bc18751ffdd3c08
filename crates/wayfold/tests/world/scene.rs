//! Seeded worlds of every kind, each with a twin: a map built afresh with the same holes.

use std::collections::BTreeMap;

use fastrand::Rng;
use wayfold::{
    Cells, Edit, Filter, IndexOptions, Link, Map, MapKind, MeshOptions, Network, Point, Query,
    Route, Searcher, Shape, SourceEdge, SourceNode, World,
};

use crate::common::seeds;
use crate::levels::Level;
use crate::solids::{Site, Solid, area_under, lerp, middle, sides};
use crate::{networks, support};

pub struct Scene {
    pub seed: u64,
    pub random: Rng,
    pub map: Map,
    /// Puts, moves and removals.
    pub history: Vec<Edit>,
    /// `None` if nothing is left.
    pub twin: Option<Map>,
    /// Places that are on the twin. On grids and graphs, some others too.
    pub points: Vec<Point>,
    pub filter: Filter,
}

/// Calls `check` with `count` scenes of each kind.
pub fn each_scene(count: u64, mut check: impl FnMut(&mut Scene)) {
    for seed in seeds(count) {
        let scenes = [Scene::navmesh(seed, seed % 3 == 2), Scene::grid(seed), Scene::graph(seed)];
        scenes.into_iter().filter(|it| !it.points.is_empty()).for_each(|mut it| check(&mut it));
    }
}

pub fn find(world: &World, query: &Query) -> Route {
    Searcher::new().find_path(world, query).unwrap()
}

/// Infinity unless the route is complete.
pub fn cost(world: &World, query: &Query) -> f64 {
    if let Route::Complete(path) = find(world, query) { path.cost } else { f64::INFINITY }
}

pub fn cuboid(center: Point, size: Point) -> Shape {
    Shape::Box { center, size, yaw: 0.0 }
}

/// Random edits, and the obstacles that they leave.
pub fn history(random: &mut Rng, site: &Site, marks: bool) -> (Vec<Edit>, Vec<Solid>) {
    let (mut edits, mut solids) = (Vec::new(), BTreeMap::<String, Solid>::new());
    for _ in 0..random.usize(1..14) {
        let id = random.u8(..7).to_string();
        if random.u8(..3) == 0 && solids.remove(&id).is_some() {
            edits.push(Edit::RemoveObstacle(id));
            continue;
        }
        let copy = random.choice(solids.values()).filter(|_| random.u8(..8) == 0).cloned();
        let mut solid = copy.unwrap_or_else(|| Solid::random(random, site));
        solid.obstacle.area = (marks && random.bool()).then(|| random.u8(..4));
        edits.push(Edit::PutObstacle(id.clone(), solid.obstacle.clone()));
        solids.insert(id, solid);
    }
    (edits, solids.into_values().collect())
}

/// Convex faces, each with its area.
pub type Faces = Vec<(Vec<Point>, u8)>;

/// What `solids` leave of `faces`. Every face is split by every plane, so that they still meet.
pub fn carve(mut faces: Faces, solids: &[Solid], radius: f64) -> Faces {
    let hulls: Vec<_> = solids.iter().map(|solid| solid.hulls(radius)).collect();
    for half in hulls.iter().flatten().flatten() {
        let parts = faces.iter().flat_map(|(ring, area)| half.split(ring).map(|it| (it, *area)));
        faces = parts.filter(|(ring, _)| ring.len() > 2).collect();
    }
    let left = faces.into_iter().filter_map(|(ring, own)| {
        let point = middle(&ring);
        let over = solids.iter().zip(&hulls).filter(|(_, hulls)| {
            hulls.iter().any(|hull| hull.iter().all(|half| half.excess(point) < 0.0))
        });
        Some((ring, area_under(over.map(|it| it.0), own)?))
    });
    left.collect()
}

/// A navmesh of `faces`, with no repair.
pub fn navmesh(faces: &Faces, radius: f64) -> Option<Map> {
    let (mut triangles, mut areas) = (Vec::new(), Vec::new());
    for (ring, area) in faces {
        match ring[..] {
            [a, b, c] => triangles.push([a, b, c]),
            _ => triangles.extend(sides(ring).map(|[a, b]| [a, b, middle(ring)])),
        }
        areas.resize(triangles.len(), *area);
    }
    let (mut soup, mut options) = (support::soup(triangles), MeshOptions::default());
    (soup.areas, options.weld, options.seam_height, options.agent.radius) =
        (areas, 0.0, 0.0, radius);
    (!faces.is_empty()).then(|| Map::from_triangles(&soup, &options).unwrap())
}

impl Scene {
    pub fn navmesh(seed: u64, is_weighted: bool) -> Self {
        let mut random = Rng::with_seed(seed);
        let units = random.i32(2..6);
        let level = Level::random(&mut random, units.into());
        let [origin, east] = [[0, 0], [16_000_000, 0]].map(|plan| level.place(plan, 0.0));
        let angle = libm::atan2(east[2] - origin[2], east[0] - origin[0]);
        let (faces, bottoms) = (level.faces().collect(), vec![0.0, 0.0, 0.0, 1.2, 3.0, 6.0]);
        let site = Site { origin, angle, unit: 3.0, units, faces, bottoms };
        let (history, solids) = history(&mut random, &site, is_weighted);
        let radius = random.choice([0.0, 0.0, 0.0, 0.0, 0.375, 0.4]).unwrap();
        let faces: Faces = level.faces().map(|face| (face.to_vec(), 0)).collect();
        let map = navmesh(&faces, radius).unwrap();
        let mut filter = Filter::default();
        let mut left = carve(faces, &solids, radius);
        if is_weighted {
            (filter.area_costs, filter.excluded_areas) = ([(1, 0.5), (2, 4.0)].into(), vec![3]);
            left.retain(|(_, area)| *area != 3);
        }
        let middles = (0..40).filter_map(|_| Some(middle(&random.choice(&left)?.0)));
        let points = middles.filter(|&it| level.triangles_at(it, 0.01).len() == 1).collect();
        Self { seed, random, map, history, twin: navmesh(&left, radius), points, filter }
    }

    pub fn grid(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (columns, rows) = (random.choice([9, 16, 24, 70]).unwrap(), random.usize(6..24));
        let specks = random.choice([0.0, 0.02, 0.15]).unwrap();
        let blocked = (0..columns * rows).map(|at| at > 0 && random.f64() < specks).collect();
        let mut cells = Cells::new(columns, blocked);
        cells.cell_size = random.choice([1.0, 0.1, 0.7]).unwrap();
        cells.yaw = random.choice([0.0, 0.0, 0.9]).unwrap();
        cells.origin = random.choice([[0.0; 3], [-7.3, 2.0, 0.1], [5e5, 0.0, -4e6]]).unwrap();
        cells.agent.radius = cells.cell_size * random.choice([0.0, 0.0, 0.3, 0.7, 1.2]).unwrap();
        cells.areas = (0..columns * rows).map(|at| [0, 0, 1, 2][at / 5 % 4]).collect();
        let slope = random.choice([0.0, 0.0, 0.125]).unwrap();
        cells.heights = (0..columns * rows).map(|at| slope * (at / columns) as f32).collect();
        let mut filter = Filter::default();
        match random.u8(..6) {
            0 => filter.diagonal = false,
            1 | 2 => filter.any_angle = true,
            3 => {
                (filter.area_costs, filter.excluded_areas) = ([(1, 0.5), (2, 4.0)].into(), vec![3])
            }
            _ => {}
        }

        let map = Map::from_cells(&cells).unwrap();
        let grid = map.grid().unwrap();
        let (origin, unit, bottoms) =
            (cells.origin, 4.0 * cells.cell_size, vec![0.0, 0.0, 1.2, 3.0]);
        let units = columns.max(rows) as i32 / 4;
        let site = Site { origin, angle: -cells.yaw, unit, units, faces: Vec::new(), bottoms };
        let (history, solids) = history(&mut random, &site, true);
        for at in 0..columns * rows {
            let [x, y] = [at % columns, at / columns];
            let square = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]]
                .map(|it| [grid.corner(it)[0], grid.center([x, y])[1], grid.corner(it)[2]]);
            match area_under(solids.iter().filter(|it| it.overlaps(&square)), cells.areas[at]) {
                Some(area) if !filter.excluded_areas.contains(&area) => cells.areas[at] = area,
                _ => cells.blocked[at] = true,
            }
        }
        let point = |_| {
            let cell = [random.usize(..columns), random.usize(..rows)];
            let [x, y, z] = grid.center(cell);
            let [dx, dz] = [(); 2].map(|()| (random.f64() - 0.5) * 0.6 * cells.cell_size);
            (!cells.blocked[cell[1] * columns + cell[0]]).then_some([x + dx, y, z + dz])
        };
        let points = (0..40).filter_map(point).collect();
        Self { seed, random, map, history, twin: Map::from_cells(&cells).ok(), points, filter }
    }

    pub fn graph(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let network = networks::random_network(&mut random, 40);
        let map = networks::map(&network);
        let (units, bottoms) = (2 * network.nodes.len().isqrt() as i32, vec![0.0, 0.0, 1.2, 3.0]);
        let site =
            Site { origin: [0.0; 3], angle: 0.0, unit: 5.0, units, faces: Vec::new(), bottoms };
        let (mut history, solids) = history(&mut random, &site, false);
        let mut arcs = networks::arcs(&map);
        arcs.retain(|arc| arc.0 != arc.1);
        let mut points: Vec<Point> = network.nodes.iter().map(|it| it.position.unwrap()).collect();
        let mut closed = Vec::new();
        let mut shut_node = None;
        if let Some(&(a, b, _)) = random.choice(&arcs) {
            let (one_way, node) = (random.bool(), random.usize(..points.len()));
            let edge = Shape::Edge { from: a.to_string(), to: b.to_string(), one_way };
            history.insert(0, Edit::PutObstacle("edge".into(), edge.into()));
            history.push(Edit::PutObstacle("node".into(), Shape::Node(node.to_string()).into()));
            closed.extend([(a, b), if one_way { (a, b) } else { (b, a) }]);
            shut_node = Some(node);
        }

        // In the twin, a place inside a lane is a node.
        let mut inner = BTreeMap::new();
        for &(a, b, _) in arcs.iter().step_by(3) {
            inner.entry((a.min(b), a.max(b))).or_insert_with(|| {
                let share = 0.1 + 0.8 * random.f64();
                points.push(lerp(points[a.min(b)], points[a.max(b)], share));
                (points.len() - 1, share)
            });
        }
        arcs.retain(|&(a, b, _)| !closed.contains(&(a, b)));
        let parts = arcs.iter().flat_map(|&(a, b, cost)| match inner.get(&(a.min(b), a.max(b))) {
            Some(&(node, share)) => {
                let share = if a < b { share } else { 1.0 - share };
                vec![(a, node, cost * share), (node, b, cost * (1.0 - share))]
            }
            None => vec![(a, b, cost)],
        });
        let open = parts.filter(|&(a, b, _)| {
            ![Some(a), Some(b)].contains(&shut_node)
                && !solids.iter().any(|solid| solid.overlaps(&[points[a], points[b]]))
        });
        let edges = open.map(|(a, b, cost)| SourceEdge::new(a as u32, b as u32, Some(cost)));
        let nodes =
            points.iter().enumerate().map(|(at, &it)| SourceNode::new(at.to_string(), Some(it)));
        let twin = Some(networks::map(&Network::new(nodes.collect(), edges.collect())));
        Self { seed, random, map, history, twin, points, filter: Filter::default() }
    }

    /// The map without an index, and with each kind that it can have.
    pub fn maps(&self) -> Vec<Map> {
        let mut maps = vec![self.map.clone()];
        let mut options = IndexOptions::default();
        if self.map.kind() != MapKind::Grid || self.filter.any_angle {
            maps.extend(self.map.with_index(&options));
        }
        for _ in 0..2 {
            let Some(index) = maps.last().and_then(Map::index).filter(|it| it.bytes > 0) else {
                break;
            };
            options.memory_budget = index.bytes - 1;
            maps.extend(self.map.with_index(&options));
        }
        maps
    }

    /// `map` after the history. It is searched on the way, so that stale state would show.
    pub fn world_on(&self, map: &Map) -> World {
        let mut world = World::new(map.clone());
        for edits in self.history.chunks(1 + self.seed as usize % 2) {
            world.edit(edits).unwrap();
            let _ = find(&world, &self.filter.query(self.points[0], self.points[0]));
        }
        world
    }

    /// The world on one of the maps.
    pub fn world(&mut self) -> World {
        let maps = if self.random.bool() { self.maps() } else { vec![self.map.clone()] };
        let map = self.random.choice(maps).unwrap();
        self.world_on(&map)
    }

    /// The world, often with a few links.
    pub fn linked_world(&mut self) -> World {
        let mut world = self.world();
        for id in 0..self.random.choice([0, 0, 2, 5]).unwrap() {
            world.put_link(&format!("link {id}"), self.link()).unwrap();
        }
        world
    }

    pub fn link(&mut self) -> Link {
        let mut link = Link::new(self.point(), self.point());
        link.cost = self.random.choice([None, Some(0.0), Some(0.25), Some(3.0)]).unwrap();
        link.bidirectional = self.random.u8(..3) == 0;
        link
    }

    pub fn point(&mut self) -> Point {
        *self.random.choice(&self.points).unwrap()
    }

    pub fn query(&mut self) -> Query {
        let ends = [self.point(), self.point()];
        self.filter.query(ends[0], ends[1])
    }

    /// Whether area costs bend routes, so that they are only near the best.
    pub fn is_approximate(&self) -> bool {
        self.map.kind() == MapKind::NavMesh && !self.filter.area_costs.is_empty()
    }

    #[track_caller]
    pub fn assert_cost(&self, found: f64, expected: f64, query: &Query) {
        let tolerance = 1e-4 + if self.is_approximate() { 0.01 * found.min(expected) } else { 0.0 };
        let agrees = found == expected || (found - expected).abs() <= tolerance;
        assert!(agrees, "{self}: the cost is {found}, not {expected}, for {query:?}");
    }
}

impl std::fmt::Display for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.map.kind().name(), self.seed)
    }
}
