//! The built-in sample: a two-storey house with a pillared hall, a lawn and a shed.
//!
//! The only way upstairs is a ramp from the lawn, and nothing leads onto the shed's roof. The hall
//! has no floor over it, so that most of a route shows in a picture.

use serde_json::json;
use wayfold::Point;

/// What to give in place of a map's file name.
pub const NAME: &str = "sample";
/// In the hall.
pub const START: Point = [1.5, 0.0, 6.5];
/// In the study, upstairs.
pub const GOAL: Point = [2.0, UPPER, 12.5];
/// On the shed.
pub const ROOF: Point = [21.5, UPPER, 5.0];

const UPPER: f64 = 3.0;
const INDOORS: u8 = 0;
const LAWN: u8 = 3;

/// A rectangle of floor. It can slope along x.
struct Slab {
    x: [f64; 2],
    z: [f64; 2],
    /// At each end of `x`.
    heights: [f64; 2],
    area: u8,
}

const fn ground(x: [f64; 2], z: [f64; 2]) -> Slab {
    Slab { x, z, heights: [0.0; 2], area: INDOORS }
}

const fn upper(x: [f64; 2], z: [f64; 2]) -> Slab {
    Slab { heights: [UPPER; 2], ..ground(x, z) }
}

const FLOORS: &[Slab] = &[
    ground([0.0, 16.0], [0.0, 8.0]),                          // hall
    ground([0.0, 7.0], [8.5, 14.0]),                          // workshop
    ground([7.5, 16.0], [8.5, 14.0]),                         // store
    ground([2.0, 3.5], [8.0, 8.5]),                           // door: hall, workshop
    ground([9.0, 10.5], [8.0, 8.5]),                          // door: hall, store
    ground([7.0, 7.5], [9.0, 10.5]),                          // door: workshop, store
    ground([16.0, 16.5], [0.5, 2.0]),                         // door: hall, lawn
    Slab { area: LAWN, ..ground([16.5, 26.0], [0.0, 10.5]) }, // lawn
    ground([24.0, 26.0], [10.5, 14.0]),                       // foot of the ramp
    Slab { heights: [UPPER, 0.0], ..ground([16.5, 24.0], [12.0, 14.0]) }, // ramp
    upper([16.0, 16.5], [12.0, 14.0]),                        // door: ramp, library
    upper([7.5, 16.0], [8.5, 14.0]),                          // library
    upper([0.0, 7.0], [8.5, 14.0]),                           // study
    upper([7.0, 7.5], [9.0, 10.5]),                           // door: library, study
    upper([20.0, 23.0], [3.5, 6.5]),                          // roof of the shed
];

/// What stands on the floors: six pillars and the shed.
const HOLES: &[Slab] = &[
    ground([4.0, 5.0], [2.0, 3.0]),
    ground([8.0, 9.0], [2.0, 3.0]),
    ground([12.0, 13.0], [2.0, 3.0]),
    ground([4.0, 5.0], [5.0, 6.0]),
    ground([8.0, 9.0], [5.0, 6.0]),
    ground([12.0, 13.0], [5.0, 6.0]),
    ground([19.5, 23.5], [3.0, 7.0]),
];

impl Slab {
    fn height(&self, x: f64) -> f64 {
        let [west, east] = self.heights;
        west + (east - west) * (x - self.x[0]) / (self.x[1] - self.x[0])
    }

    fn covers(&self, [x, y, z]: Point) -> bool {
        (self.x[0]..self.x[1]).contains(&x)
            && (self.z[0]..self.z[1]).contains(&z)
            && self.height(x) == y
    }
}

/// The sample as a JSON mesh, so that it loads as any file would, with the same flags.
pub fn json() -> Vec<u8> {
    let (mut vertices, mut indices, mut areas) = (Vec::new(), Vec::new(), Vec::new());
    for floor in FLOORS {
        for [a, b, c, d] in quads(floor) {
            for corner in [a, b, c, a, c, d] {
                let known = vertices.iter().position(|vertex| *vertex == corner);
                indices.push(known.unwrap_or(vertices.len()));
                vertices.extend(known.is_none().then_some(corner));
            }
            areas.extend([floor.area; 2]);
        }
    }
    json!({"vertices": vertices, "indices": indices, "areas": areas}).to_string().into_bytes()
}

/// The corners of the rectangles that make up `floor`. All floors are cut along the same lines, so
/// they meet vertex to vertex and need no repair.
fn quads(floor: &Slab) -> Vec<[Point; 4]> {
    let corner = |x, z| [x, floor.height(x), z];
    let rows = spans(floor, |slab| slab.z);
    let mut quads = Vec::new();
    for [x0, x1] in spans(floor, |slab| slab.x) {
        for &[z0, z1] in &rows {
            if !HOLES.iter().any(|hole| hole.covers(corner(x0, z0))) {
                quads.push([corner(x0, z0), corner(x0, z1), corner(x1, z1), corner(x1, z0)]);
            }
        }
    }
    quads
}

/// The extent of `floor` along one axis, cut wherever any slab starts or ends.
fn spans(floor: &Slab, extent: fn(&Slab) -> [f64; 2]) -> Vec<[f64; 2]> {
    let [low, high] = extent(floor);
    let all = FLOORS.iter().chain(HOLES).flat_map(extent);
    let mut cuts: Vec<f64> = all.filter(|cut| (low..=high).contains(cut)).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    cuts.array_windows().copied().collect()
}
