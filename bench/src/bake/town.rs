//! A seeded town on gentle hills: square blocks of four houses, with kerbs and streets round them.

use std::f64::consts::TAU;

use fastrand::Rng;
use wayfold::{Piece, Point, Triangles};
use wayfold_bake::Level;

/// From the middle of one street to the middle of the next, in metres.
pub const BLOCK: f64 = 40.0;
/// Ground squares along a block, at a fineness of 1. The outermost are street.
const SQUARES: i32 = 10;
const KERB: f64 = 0.15;
/// The middles of a block's houses.
const LOTS: [[f64; 2]; 4] = [[12.0, 12.0], [12.0, 28.0], [28.0, 12.0], [28.0, 28.0]];
/// How far walls reach below the ground at their middle, so that no slope opens a gap under them.
const FOUNDATION: f64 = 1.5;
/// The height of a bridge, and of a roof that has stairs.
const STOREY: f64 = 3.2;
const RISER: f64 = 0.18;
const TREAD: f64 = 0.3;
/// Enough to get from a storey up to below the ground, downhill too.
const STEPS: u32 = 21;
const HOUSES_WITH_STAIRS: f64 = 0.1;
const BLOCKS_WITH_BRIDGES: f64 = 0.15;

/// The size of a town.
#[derive(Clone, Copy)]
pub struct Plan {
    /// How many there are along x and along z.
    pub blocks: [i32; 2],
    /// Into how many parts each side of a 4 m square of ground is cut.
    pub fineness: i32,
}

impl Plan {
    pub const fn new(blocks: [i32; 2]) -> Self {
        Self { blocks, fineness: 1 }
    }

    pub fn level(self) -> Level {
        let (mut town, mut random) = (Town::default(), Rng::with_seed(1));
        town.ground(
            squares(self.blocks.map(|blocks| blocks * SQUARES * self.fineness)),
            self.fineness,
        );
        for block @ [column, row] in squares(self.blocks) {
            town.houses(block, &mut random);
            if column > 0 && random.f64() < BLOCKS_WITH_BRIDGES {
                let [x, z] = [column, row].map(|block| f64::from(block) * BLOCK);
                town.bridge(Site { middle: [x, z + BLOCK / 2.0], angle: 0.0 });
            }
        }
        town.level()
    }

    /// Two points in the street, diagonally across the town from each other.
    pub fn far_corners(self) -> [Point; 2] {
        [[2.0; 2], self.blocks.map(|blocks| f64::from(blocks) * BLOCK - 2.0)].map(on_ground)
    }
}

/// One that is 10 m square, with stairs to its roof.
pub fn house(middle: [f64; 2]) -> Piece {
    let (mut town, site) = (Town::default(), Site { middle, angle: 0.0 });
    town.solid(site, [-5.0, 5.0], [-5.0, 3.0], [-FOUNDATION, STOREY]);
    town.solid(site, [-5.0, -2.0], [3.0, 5.0], [-FOUNDATION, STOREY]);
    town.flight(site, -2.0, [3.0, 5.0]);
    town.piece()
}

/// One block of an endless row along x, with its ground.
pub fn block(column: i32) -> Piece {
    let mut town = Town::default();
    town.ground(squares([SQUARES; 2]).map(|[x, z]| [x + column * SQUARES, z]), 1);
    town.houses([column, 0], &mut Rng::with_seed(column as u64));
    town.piece()
}

/// Where something stands, and which way it faces.
#[derive(Clone, Copy)]
struct Site {
    middle: [f64; 2],
    angle: f64,
}

impl Site {
    fn point(self, [along, across]: [f64; 2], up: f64) -> Point {
        let ([x, y, z], (sin, cos)) = (on_ground(self.middle), self.angle.sin_cos());
        [x + along * cos - across * sin, y + up, z + along * sin + across * cos]
    }
}

/// Every face has vertices of its own, as in an export with flat shading.
#[derive(Default)]
struct Town {
    quads: Vec<[Point; 4]>,
}

impl Town {
    fn ground(&mut self, squares: impl Iterator<Item = [i32; 2]>, fineness: i32) {
        let side = SQUARES * fineness;
        let is_paved = |square: [i32; 2]| {
            square.iter().all(|at| (fineness..side - fineness).contains(&(at % side)))
        };
        let metres = |at: i32| f64::from(at) * BLOCK / f64::from(side);
        for [x, z] in squares {
            let street = ring([x, x + 1].map(metres), [z, z + 1].map(metres)).map(on_ground);
            if !is_paved([x, z]) {
                self.quads.push(street);
                continue;
            }
            let pavement = street.map(|[x, y, z]| [x, y + KERB, z]);
            self.quads.push(pavement);
            let neighbours = [[x - 1, z], [x, z + 1], [x + 1, z], [x, z - 1]];
            let kerbs = (0..4).filter(|&edge| !is_paved(neighbours[edge]));
            self.quads.extend(kerbs.map(|edge| wall(street, pavement, edge)));
        }
    }

    fn houses(&mut self, block: [i32; 2], random: &mut Rng) {
        let [x, z] = block.map(|block| f64::from(block) * BLOCK);
        for lot in LOTS {
            let site = Site { middle: [x + lot[0], z + lot[1]], angle: TAU * random.f64() };
            if random.f64() < HOUSES_WITH_STAIRS {
                self.house_with_stairs(site);
            } else {
                let [along, across] = [(); 2].map(|()| 3.0 + 2.0 * random.f64());
                let height = 4.0 + 6.0 * random.f64();
                self.solid(site, [-along, along], [-across, across], [-FOUNDATION, height]);
            }
        }
    }

    /// A low house with a flight up one side to its flat roof.
    fn house_with_stairs(&mut self, site: Site) {
        self.solid(site, [-4.0, 4.0], [-4.0, 2.0], [-FOUNDATION, STOREY]);
        self.solid(site, [-4.0, -2.0], [2.0, 4.0], [-FOUNDATION, STOREY]);
        self.flight(site, -2.0, [2.0, 4.0]);
    }

    /// A deck over the street, with a flight at each end.
    fn bridge(&mut self, site: Site) {
        self.solid(site, [-5.0, 5.0], [-1.0, 1.0], [STOREY - 0.3, STOREY]);
        for angle in [site.angle, site.angle + TAU / 2.0] {
            self.flight(Site { angle, ..site }, 5.0, [-1.0, 1.0]);
        }
    }

    /// Steps that go down from a storey up, beginning at `start` along the site.
    fn flight(&mut self, site: Site, start: f64, across: [f64; 2]) {
        for step in (0..STEPS).map(f64::from) {
            let along = [step, step + 1.0].map(|treads| start + treads * TREAD);
            self.solid(site, along, across, [-FOUNDATION, STOREY - (step + 1.0) * RISER]);
        }
    }

    /// A closed box whose faces point outward.
    fn solid(&mut self, site: Site, along: [f64; 2], across: [f64; 2], heights: [f64; 2]) {
        let [bottom, top] = heights.map(|up| ring(along, across).map(|at| site.point(at, up)));
        self.quads.extend([top, [3, 2, 1, 0].map(|corner| bottom[corner])]);
        self.quads.extend((0..4).map(|edge| wall(bottom, top, edge)));
    }

    fn piece(self) -> Piece {
        let Triangles { vertices, indices, .. } = self.level().triangles;
        Piece::new(vertices, indices)
    }

    fn level(self) -> Level {
        let halves = |quad: u32| [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|at| 4 * quad + at));
        let indices = (0..self.quads.len() as u32).flat_map(halves).collect();
        Level::new(Triangles::new(self.quads.into_flattened(), indices))
    }
}

pub fn on_ground([x, z]: [f64; 2]) -> Point {
    [x, 4.0 * (x / 90.0).sin() * (z / 70.0).cos() + 0.5 * ((x + z) / 30.0).sin(), z]
}

fn squares([columns, rows]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
}

/// A rectangle's corners, in the order that makes it face up.
fn ring(x: [f64; 2], z: [f64; 2]) -> [[f64; 2]; 4] {
    [[x[0], z[0]], [x[0], z[1]], [x[1], z[1]], [x[1], z[0]]]
}

/// The outward face between one edge of two rings.
fn wall(bottom: [Point; 4], top: [Point; 4], edge: usize) -> [Point; 4] {
    let next = (edge + 1) % 4;
    [top[edge], bottom[edge], bottom[next], top[next]]
}

#[cfg(test)]
mod tests {
    use wayfold::World;

    use super::*;
    use crate::bake::{bake_options, route_length};

    #[test]
    fn the_stairs_lead_from_the_street_to_the_roof_and_the_bridge() {
        let (plan, mut town) = (Plan::new([1, 1]), Town::default());
        let house = Site { middle: LOTS[0], angle: 0.7 };
        let bridge = Site { middle: [20.0, 28.0], angle: 0.0 };
        town.ground(squares([SQUARES; 2]), 1);
        town.house_with_stairs(house);
        town.bridge(bridge);
        let world = World::new(wayfold_bake::bake(&town.level(), &bake_options(0.2)).unwrap().map);

        for site in [house, bridge] {
            let [street, top] = [plan.far_corners()[0], site.point([0.0; 2], STOREY)];
            let query = wayfold::Query::new(street, top);
            let route = wayfold::Searcher::new().find_path(&world, &query).unwrap();
            assert!(route.path().unwrap().goal_moved < 0.1);
        }
        assert!(route_length(&world, plan.far_corners()).unwrap().unwrap() > 36.0 * 2f64.sqrt());
    }
}
