//! Links, boxes and swamps at seeded ends of a map's queries, where routes are sure to meet them.

use anyhow::Result;
use wayfold::{Link, Map, Obstacle, Point, Shape, World};

/// The area of swamps, and what a metre of one costs.
pub const SWAMP: (u8, f64) = (3, 3.0);
const BOX_SIZE: Point = [2.0, 2.0, 4.0];

/// Links go both ways.
#[derive(Clone, Copy, Default)]
pub struct Furniture {
    /// Those that cost their length, which is under `reach`.
    pub links: usize,
    pub reach: f64,
    /// Those of any length that cost `fare`.
    pub teleporters: usize,
    pub fare: f64,
    pub boxes: usize,
    /// Discs of `radius`.
    pub swamps: usize,
    pub radius: f64,
}

impl Furniture {
    /// Each sort of thing has the same places, whatever else there is.
    pub fn on(&self, map: &Map, places: &[Point]) -> Result<World> {
        let mut world = World::new(map.clone());
        let drawn = |seed| {
            let mut random = fastrand::Rng::with_seed(seed);
            std::iter::repeat_with(move || places[random.usize(..places.len())])
        };
        let is_short =
            |(a, b): &(Point, Point)| (1.0..self.reach).contains(&(a[0] - b[0]).hypot(a[2] - b[2]));
        let short = drawn(1).zip(drawn(2)).filter(is_short).take(self.links).map(|it| (it, None));
        let long = drawn(3).zip(drawn(4)).take(self.teleporters).map(|it| (it, Some(self.fare)));
        for (number, ((from, to), cost)) in short.chain(long).enumerate() {
            let mut link = Link::new(from, to);
            (link.cost, link.bidirectional) = (cost, true);
            world.put_link(&format!("link {number}"), link)?;
        }
        for (number, center) in drawn(5).take(self.boxes).enumerate() {
            let shape = Shape::Box { center, size: BOX_SIZE, yaw: number as f64 };
            world.put_obstacle(&format!("box {number}"), shape)?;
        }
        for (number, center) in drawn(6).take(self.swamps).enumerate() {
            let mut swamp =
                Obstacle::from(Shape::Cylinder { center, radius: self.radius, height: 2.0 });
            swamp.area = Some(SWAMP.0);
            world.put_obstacle(&format!("swamp {number}"), swamp)?;
        }
        Ok(world)
    }
}
