//! The two crowds, behind one face.

use anyhow::{Result, bail};
use wayfold::{AgentOptions, Crowd, CrowdOptions, Map, MeshOptions, Point, Task, Triangles, World};

use super::plaza::{Plaza, RADIUS, SPEED};
use crate::detour::{DetourCrowd, Quality, TileSource};
use crate::polygons::fan;

#[derive(Clone, Copy)]
pub enum Engine {
    Wayfold,
    Detour(Quality),
}

/// A crowd at its starts, in which everyone has a route.
pub enum Walkers {
    Wayfold(Box<World>, Box<Crowd>),
    Detour(DetourCrowd),
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wayfold => "Wayfold",
            Self::Detour(Quality::High) => "DetourCrowd, high quality",
            Self::Detour(Quality::Low) => "DetourCrowd, low quality",
        }
    }

    pub fn start(self, plaza: &Plaza) -> Result<Walkers> {
        let Self::Detour(quality) = self else { return start_wayfold(plaza) };
        let source = TileSource::new(&plaza.polygons)?;
        DetourCrowd::new(&source, &plaza.trips, [RADIUS, SPEED], quality).map(Walkers::Detour)
    }
}

fn start_wayfold(Plaza { polygons, trips }: &Plaza) -> Result<Walkers> {
    let vertices = polygons.vertices.iter().map(|vertex| vertex.map(f64::from)).collect();
    let triangles = polygons.faces.iter().flat_map(|face| fan(face)).collect();
    let map = Map::from_triangles(&Triangles::new(vertices, triangles), &MeshOptions::default())?;
    let world = World::new(map);
    let mut crowd = Box::new(Crowd::new(&world, CrowdOptions::default())?);
    let mut options = AgentOptions::default();
    (options.radius, options.pace.speed) = (Some(RADIUS.into()), SPEED.into());
    for (number, trip) in trips.iter().enumerate() {
        let (id, [from, to]) = (number.to_string(), trip.map(|end| end.map(f64::from)));
        crowd.put_agent(&world, &id, from, options.clone())?;
        crowd.set_task(&id, Task::GoTo(to.into()))?;
    }
    // Steps too short to move anyone, in which all get their routes.
    for _ in trips {
        crowd.step(&world, 1e-4)?;
        if crowd.agents().iter().all(|agent| !agent.route().is_empty()) {
            return Ok(Walkers::Wayfold(Box::new(world), crowd));
        }
    }
    bail!("some of Wayfold's agents found no route")
}

impl Walkers {
    pub fn step(&mut self, seconds: f64) -> Result<()> {
        match self {
            Self::Wayfold(world, crowd) => crowd.step(world, seconds)?,
            Self::Detour(crowd) => crowd.step(seconds as f32),
        }
        Ok(())
    }

    pub fn positions(&self) -> Vec<Point> {
        match self {
            Self::Wayfold(_, crowd) => {
                crowd.agents().iter().map(|agent| agent.pose().position).collect()
            }
            Self::Detour(crowd) => crowd.positions().map(|it| it.map(f64::from)).collect(),
        }
    }
}
