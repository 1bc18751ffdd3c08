//! Yards of square cells, as grids and as navmeshes, with a plain test of what is free in them.

use fastrand::Rng;
use wayfold::{
    AgentOptions, AgentState, Cells, Crowd, CrowdOptions, Map, MeshOptions, Network, Point, Shape,
    SourceEdge, SourceNode, Task, Triangles, World,
};

pub const DT: f64 = 1.0 / 30.0;

pub struct Yard {
    pub columns: usize,
    pub blocked: Vec<bool>,
    /// The middle and the half size of each box.
    pub boxes: Vec<([f64; 2], [f64; 2])>,
}

impl Yard {
    /// `#` is blocked.
    pub fn drawn(rows: &[&str]) -> Self {
        let blocked = rows.iter().flat_map(|row| row.chars()).map(|cell| cell == '#').collect();
        Self { columns: rows[0].len(), blocked, boxes: Vec::new() }
    }

    pub fn open(columns: usize, rows: usize) -> Self {
        Self { columns, blocked: vec![false; columns * rows], boxes: Vec::new() }
    }

    pub fn random(random: &mut Rng) -> Self {
        let (mut yard, share) = (Self::open(14, 14), 0.25 * random.f64());
        yard.blocked.iter_mut().for_each(|cell| *cell = random.f64() < share);
        yard.boxes = (0..random.usize(..4)).map(|_| random_box(random)).collect();
        yard
    }

    pub fn grid(&self) -> World {
        self.furnish(Map::from_cells(&Cells::new(self.columns, self.blocked.clone())).unwrap())
    }

    pub fn navmesh(&self) -> World {
        let faces = self.cells(false).flat_map(|[x, z]| {
            let [a, b, c, d] =
                [[x, z], [x, z + 1.0], [x + 1.0, z + 1.0], [x + 1.0, z]].map(|[x, z]| [x, 0.0, z]);
            [[a, b, c], [a, c, d]]
        });
        self.furnish(map(faces))
    }

    pub fn both(&self) -> [World; 2] {
        [self.navmesh(), self.grid()]
    }

    /// How far `point` is from walls and boxes; negative inside one.
    pub fn clearance(&self, [x, _, z]: Point) -> f64 {
        let rows = (self.blocked.len() / self.columns) as f64;
        let cells = self.cells(true).map(|[x, z]| ([x + 0.5, z + 0.5], [0.5; 2]));
        let distances = cells.chain(self.boxes.iter().copied()).map(|(middle, half)| {
            let [across, along] =
                [(x - middle[0]).abs() - half[0], (z - middle[1]).abs() - half[1]];
            distance([across.max(0.0), 0.0, along.max(0.0)], [0.0; 3]) + across.max(along).min(0.0)
        });
        distances.fold(x.min(z).min(self.columns as f64 - x).min(rows - z), f64::min)
    }

    pub fn random_point(&self, random: &mut Rng) -> Point {
        let points = std::iter::repeat_with(|| [14.0 * random.f64(), 0.0, 14.0 * random.f64()]);
        points.take(10_000).find(|&point| self.clearance(point) > 0.35).unwrap()
    }

    fn cells(&self, are_blocked: bool) -> impl Iterator<Item = [f64; 2]> {
        let numbers = (0..self.blocked.len()).filter(move |&at| self.blocked[at] == are_blocked);
        numbers.map(|at| [(at % self.columns) as f64, (at / self.columns) as f64])
    }

    fn furnish(&self, map: Map) -> World {
        let mut world = World::new(map);
        for (at, &(middle, half)) in self.boxes.iter().enumerate() {
            world.put_obstacle(&format!("box{at}"), cart(middle, half)).unwrap();
        }
        world
    }
}

pub fn random_box(random: &mut Rng) -> ([f64; 2], [f64; 2]) {
    ([(); 2].map(|()| 14.0 * random.f64()), [(); 2].map(|()| 0.2 + random.f64()))
}

pub fn cart([x, z]: [f64; 2], [across, along]: [f64; 2]) -> Shape {
    Shape::Box { center: [x, 0.5, z], size: [2.0 * across, 1.0, 2.0 * along], yaw: 0.0 }
}

pub fn map(faces: impl IntoIterator<Item = [Point; 3]>) -> Map {
    let vertices: Vec<Point> = faces.into_iter().flatten().collect();
    let indices = (0..vertices.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    Map::from_triangles(&Triangles::new(vertices, indices), &MeshOptions::default()).unwrap()
}

/// `edges` are such as `a>b b=c`: one way, or both.
pub fn roads(nodes: &[(&str, f64, f64)], edges: &str) -> World {
    let index = |id: &str| nodes.iter().position(|node| node.0 == id).unwrap() as u32;
    let mut list = Vec::new();
    for edge in edges.split_whitespace() {
        let (from, to) = edge.split_once(['>', '=']).unwrap();
        list.push(SourceEdge::new(index(from), index(to), None));
        list.extend(edge.contains('=').then(|| SourceEdge::new(index(to), index(from), None)));
    }
    let nodes = nodes.iter().map(|&(id, x, z)| SourceNode::new(id, Some([x, 0.0, z])));
    World::new(Map::from_network(&Network::new(nodes.collect(), list)).unwrap())
}

pub fn distance(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f64>().sqrt()
}

pub fn angle(a: Point, b: Point) -> f64 {
    libm::atan2(a[0] * b[2] - a[2] * b[0], a[0] * b[0] + a[2] * b[2]).abs()
}

/// Agents called by their numbers, each going from one point to another.
pub fn crowd(world: &World, trips: &[[Point; 2]]) -> Crowd {
    let mut crowd = Crowd::new(world, CrowdOptions::default()).unwrap();
    for (at, &[from, to]) in trips.iter().enumerate() {
        crowd.put_agent(world, &at.to_string(), from, AgentOptions::default()).unwrap();
        crowd.set_task(&at.to_string(), Task::GoTo(to.into())).unwrap();
    }
    crowd
}

pub fn position(crowd: &Crowd, at: usize) -> Point {
    crowd.agents()[at].pose().position
}

pub fn run(crowd: &mut Crowd, world: &World, seconds: f64) {
    for _ in 0..(seconds / DT).round() as usize {
        crowd.step(world, DT).unwrap();
        assert_apart(crowd);
    }
}

/// Steps until all have arrived, and gives where each did. It may have stepped aside since.
#[track_caller]
pub fn run_to_arrival(crowd: &mut Crowd, world: &World, most_seconds: f64) -> Vec<Point> {
    let mut ends = vec![None; crowd.agents().len()];
    while let Some(late) = ends.iter().position(Option::is_none) {
        assert!(crowd.time() < most_seconds, "this one is late: {:#?}", crowd.agents()[late]);
        run(crowd, world, DT);
        for (end, agent) in ends.iter_mut().zip(crowd.agents()) {
            *end = end.or((agent.state() == AgentState::Arrived).then(|| agent.pose().position));
        }
    }
    ends.into_iter().flatten().collect()
}

#[track_caller]
pub fn assert_apart(crowd: &Crowd) {
    let walkers = crowd.agents().iter().filter(|it| it.state() != AgentState::OnLink);
    let bodies: Vec<_> =
        walkers.map(|it| (it.pose().position, it.options().body_radius())).collect();
    for (at, one) in bodies.iter().enumerate() {
        for other in &bodies[..at] {
            assert!(
                distance(one.0, other.0) >= 0.9 * (one.1 + other.1),
                "{one:?} overlaps {other:?} at {} s",
                crowd.time()
            );
        }
    }
}

/// The seconds until all have arrived.
#[track_caller]
pub fn arrival(crowd: &mut Crowd, world: &World, step: f64, most: f64) -> f64 {
    while crowd.agents().iter().any(|it| it.state() != AgentState::Arrived) {
        crowd.step(world, step).unwrap();
        let late = crowd.agents().iter().filter(|it| it.state() != AgentState::Arrived);
        assert!(crowd.time() < most, "{:?}", Vec::from_iter(late.map(|it| it.pose().position)));
    }
    crowd.time()
}

/// Two rooms of `side` cells, and between them a corridor of one cell by `length`.
pub fn rooms(side: usize, length: usize) -> Yard {
    let mut yard = Yard::open(2 * side + length, side);
    for (at, cell) in yard.blocked.iter_mut().enumerate() {
        let (column, row) = (at % (2 * side + length), at / (2 * side + length));
        *cell = (side..side + length).contains(&column) && row != side / 2;
    }
    yard
}

/// Adds an agent with a task, and with whatever `change` does to its options.
pub fn put(
    crowd: &mut Crowd,
    world: &World,
    (id, at): (&str, Point),
    task: Task,
    change: impl FnOnce(&mut AgentOptions),
) {
    let mut options = AgentOptions::default();
    change(&mut options);
    crowd.put_agent(world, id, at, options).unwrap();
    crowd.set_task(id, task).unwrap();
}

/// A box on the ground that marks it with area 3.
pub fn mark(middle: [f64; 2], half: [f64; 2]) -> wayfold::Obstacle {
    let mut mark = wayfold::Obstacle::from(cart(middle, half));
    mark.area = Some(3);
    mark
}
