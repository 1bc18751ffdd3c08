//! The lists of queries. Ends are `f32`, which the other engines use, so all get the same points.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use crate::polygons::{Polygons, fan};

const SEED: u64 = 1;

/// One query.
#[derive(Clone, Copy)]
pub struct Ends {
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub expected: Expected,
}

/// What is known of a query's answer before any engine runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    /// The length of the shortest route.
    Length(f64),
    SomeRoute,
    NoRoute,
}

/// The queries of a Moving AI scenario, exactly as written, with its costs.
pub fn scenario(name: &str, text: &str) -> Result<Vec<Ends>> {
    let lines = text.lines().enumerate().skip(1).filter(|(_, line)| !line.trim().is_empty());
    let queries = lines.map(|(number, line)| {
        scenario_line(line).with_context(|| {
            format!("{name}:{}: expected nine fields, the last five of them numbers", number + 1)
        })
    });
    let queries: Vec<Ends> = queries.collect::<Result<_>>()?;
    ensure!(!queries.is_empty(), "{name} has no queries");
    Ok(queries)
}

fn scenario_line(line: &str) -> Option<Ends> {
    let fields = line.split_whitespace().skip(4).map(|field| field.parse().ok());
    let [x0, z0, x1, z1, cost]: [f64; 5] = fields.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let point = |x: f64, z: f64| [x as f32, 0.0, z as f32];
    Some(Ends { from: point(x0, z0), to: point(x1, z1), expected: Expected::Length(cost) })
}

/// Adapts a grid's scenario. Its ends are cell corners, often on a wall or where two walls touch,
/// so they move just inside their cells, and off the diagonal. Its costs are for steps on the grid.
pub fn off_cell_corners(queries: Vec<Ends>) -> Vec<Ends> {
    let nudge = |[x, y, z]: [f32; 3]| [x + 0.01, y, z + 0.0137];
    let adapt = |ends: Ends| Ends {
        from: nudge(ends.from),
        to: nudge(ends.to),
        expected: Expected::SomeRoute,
    };
    queries.into_iter().map(adapt).collect()
}

/// Seeded pairs of points on the largest island.
pub fn connected(mesh: &Polygons, count: usize) -> Vec<Ends> {
    let largest = Ground::new(mesh, &mesh.islands()[0]);
    pairs(&largest, &largest, count, Expected::SomeRoute)
}

/// Seeded pairs from the largest island to any other, if there is another.
pub fn between_islands(mesh: &Polygons, count: usize) -> Option<Vec<Ends>> {
    let islands = mesh.islands();
    let (largest, others) = (Ground::new(mesh, &islands[0]), islands[1..].concat());
    (!others.is_empty())
        .then(|| pairs(&largest, &Ground::new(mesh, &others), count, Expected::NoRoute))
}

fn pairs(starts: &Ground, goals: &Ground, count: usize, expected: Expected) -> Vec<Ends> {
    let mut random = Rng::with_seed(SEED);
    let pair = |_| Ends { from: starts.pick(&mut random), to: goals.pick(&mut random), expected };
    (0..count).map(pair).collect()
}

/// Some faces, from which points are drawn evenly by ground.
struct Ground {
    /// Each triangle, after the total ground up to and including it.
    triangles: Vec<(f64, [[f64; 3]; 3])>,
    total: f64,
}

impl Ground {
    fn new(mesh: &Polygons, faces: &[usize]) -> Self {
        let (mut triangles, mut total) = (Vec::new(), 0.0);
        for triangle in faces.iter().flat_map(|&face| fan(&mesh.faces[face])) {
            total += mesh.ground(&triangle);
            triangles.push((total, triangle.map(|vertex| mesh.position(vertex))));
        }
        Self { triangles, total }
    }

    fn pick(&self, random: &mut Rng) -> [f32; 3] {
        let mark = random.f64() * self.total;
        let (_, [a, b, c]) = self.triangles[self.triangles.partition_point(|(sum, _)| *sum < mark)];
        let (u, v) = (random.f64(), random.f64());
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        [0, 1, 2].map(|axis| (a[axis] + u * (b[axis] - a[axis]) + v * (c[axis] - a[axis])) as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::polygons::tests::drawn;

    #[test]
    fn pairs_between_islands_start_on_the_largest_and_end_on_another() {
        let queries = between_islands(&drawn(&[".#..."]), 50).unwrap();
        assert!(queries.iter().all(|ends| ends.from[0] >= 2.0 && ends.to[0] <= 1.0));
        assert!(between_islands(&drawn(&["..."]), 50).is_none());
    }

    #[test]
    fn a_short_scenario_line_is_named() {
        let text = "version 1\n0 a.map 9 9 1 2 3 4 5\n0 a.map 9 9 1 2\n";
        let error = scenario("a.scen", text).err().unwrap();
        assert!(error.to_string().starts_with("a.scen:3: "), "{error}");
    }
}
