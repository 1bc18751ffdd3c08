//! The crowds' ground and errands: square blocks, each with a kiosk in its middle.

use crate::polygons::Polygons;

pub const RADIUS: f32 = 0.3;
pub const SPEED: f32 = 1.5;
const AGENTS_PER_BLOCK: usize = 10;
/// The side of a block, and where its kiosk starts and ends, in metres.
const BLOCK: f32 = 8.0;
const KIOSK: [f32; 2] = [2.5, 5.5];
/// How far away goals are: the same on any plaza, and too far to reach while the clock runs.
const TRIP: std::ops::Range<f32> = 20.0..40.0;

pub struct Plaza {
    pub polygons: Polygons,
    /// Each agent's start and goal.
    pub trips: Vec<[[f32; 3]; 2]>,
}

impl Plaza {
    pub fn new(blocks: [usize; 2]) -> Self {
        let (mut vertices, mut faces, mut trips) = (Vec::new(), Vec::new(), Vec::new());
        let mut random = fastrand::Rng::with_seed(1);
        for block in 0..blocks[0] * blocks[1] {
            let [x, z] = [block % blocks[0], block / blocks[0]].map(|at| at as f32 * BLOCK);
            let first = vertices.len() as u32;
            for [low, high] in [[0.0, BLOCK], KIOSK] {
                let square = [[low, low], [high, low], [high, high], [low, high]];
                vertices.extend(square.map(|[across, down]| [x + across, 0.0, z + down]));
            }
            faces.extend((0..4).map(|side| {
                let next = (side + 1) % 4;
                [side, next, next + 4, side + 4].map(|corner| first + corner).to_vec()
            }));

            // Whole metres apart, so that nobody starts on top of another.
            let places = (0..BLOCK as u8).map(|at| f32::from(at) + 0.5);
            let places = places.clone().flat_map(|a| places.clone().map(move |b| [a, b]));
            let places = places.map(|[across, down]| [x + across, 0.0, z + down]);
            let mut starts: Vec<_> = places.filter(|&place| is_open(place, blocks)).collect();
            random.shuffle(&mut starts);
            for &start in &starts[..AGENTS_PER_BLOCK] {
                trips.push([start, goal_from(start, blocks, &mut random)]);
            }
        }
        // Games add agents in no particular order, so neighbours are not neighbours in memory.
        random.shuffle(&mut trips);
        Self { polygons: Polygons::new(vertices, faces).welded(), trips }
    }
}

fn goal_from(start: [f32; 3], blocks: [usize; 2], random: &mut fastrand::Rng) -> [f32; 3] {
    loop {
        let [x, z] = [(); 2].map(|()| (2.0 * random.f32() - 1.0) * TRIP.end);
        let goal = [start[0] + x, 0.0, start[2] + z];
        if TRIP.contains(&(x * x + z * z).sqrt()) && is_open(goal, blocks) {
            return goal;
        }
    }
}

fn is_open([x, _, z]: [f32; 3], blocks: [usize; 2]) -> bool {
    let is_within = |at: f32, blocks: usize| (RADIUS..blocks as f32 * BLOCK - RADIUS).contains(&at);
    let is_by_kiosk = |at: f32| (KIOSK[0] - RADIUS..KIOSK[1] + RADIUS).contains(&(at % BLOCK));
    is_within(x, blocks[0]) && is_within(z, blocks[1]) && !(is_by_kiosk(x) && is_by_kiosk(z))
}
