//! `cargo xtask bench forest`: how indexing and routes grow on open ground with scattered trees.

use std::fmt::Write;
use std::hint::black_box;

use anyhow::{Result, ensure};
use spade::{DelaunayTriangulation, Point2, Triangulation};
use wayfold::{Query, Searcher, World};

use crate::detour::{Detour, TileSource};
use crate::navmesh::Source;
use crate::polygons::plan_length;
use crate::table::{Table, duration, times};
use crate::targets::{self, Goal, Target};
use crate::timing::{self, Rounds};

/// The trees along one side, and the name of the target for routes.
const FORESTS: [(u16, &str); 4] = [
    (10, "100 trees: speed over Detour's"),
    (32, "1,024 trees: speed over Detour's"),
    (63, "3,969 trees: speed over Detour's"),
    (100, "10,000 trees: speed over Detour's"),
];
/// Each tree is a hexagon of this radius, somewhere in a square plot of this side.
const TRUNK: f64 = 0.5;
const PLOT: f64 = 6.0;
const QUERIES: usize = 500;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    rounds: Rounds,
}

pub fn run(options: &Options) -> Result<()> {
    let mut table =
        Table::new(&["Trees", "Index", "Indexing", "Wayfold", "p99", "Detour", "p99", "Speed"]);
    let (mut found, mut indexing) = (Vec::new(), 0.0);
    for (side, name) in FORESTS {
        eprintln!("{name}");
        let mut random = fastrand::Rng::with_seed(1);
        let source = Source::new("forest.obj", forest(side, &mut random)?.into_bytes())?;
        let plain = source.wayfold()?;
        let (map, seconds) = timing::seconds(|| plain.with_suitable_index(|_| {}));
        let kind = map.index().map_or("none", |index| index.kind.name());
        let (world, mut searcher) = (World::new(map), Searcher::new());
        let tile = TileSource::new(&source.polygons)?;
        let mut detour = Detour::new(&tile, 4 * tile.polygons())?;

        // No tree comes within half a metre of its plot's edge.
        let mut end = || {
            let [x, z] = [(); 2].map(|()| PLOT as f32 * f32::from(random.u16(..side)));
            [x + 0.25, 0.0, z + 0.1 + 5.8 * random.f32()]
        };
        let trips = Vec::from_iter((0..QUERIES).map(|_| [end(), end()]));
        let query = |[from, to]: &[[f32; 3]; 2]| Query::new(from.map(f64::from), to.map(f64::from));
        let queries = Vec::from_iter(trips.iter().map(query));
        for (&[from, to], query) in trips.iter().zip(&queries) {
            let own = searcher.find_path(&world, query)?.path().map(|path| path.length);
            let peer = detour.route(from, to);
            let peer = peer.map(|points| plan_length(points.iter().map(|it| it.map(f64::from))));
            let is_sound = own.zip(peer).is_some_and(|(own, peer)| own <= peer + 1e-2);
            ensure!(is_sound, "from {from:?} to {to:?}, Wayfold has {own:?} and Detour {peer:?}");
        }
        let measured = options.rounds.time(2, QUERIES, |engine, trip| match engine {
            0 => drop(black_box(searcher.find_path(&world, &queries[trip]))),
            _ => drop(black_box(detour.route(trips[trip][0], trips[trip][1]).is_some())),
        });
        let (own, peer) = (measured[0], measured[1]);
        table.row([
            (side * side).to_string(),
            kind.to_owned(),
            duration(seconds),
            duration(own.mean),
            duration(own.p99),
            duration(peer.mean),
            duration(peer.p99),
            times(peer.mean / own.mean),
        ]);
        let (goal, measured) = (Goal::AtLeast(1.0), Some(peer.mean / own.mean));
        found.push(Target { name, goal, measured, is_sound: true, show: times });
        indexing = seconds;
    }
    let (name, goal) = ("10,000 trees: indexing", Goal::AtMost(5.0));
    found.push(Target { name, goal, measured: Some(indexing), is_sound: true, show: duration });
    println!("### Forests\n\n{table}");
    targets::table(&found).inspect(|table| println!("### Targets\n\n{table}"));
    Ok(())
}

/// An OBJ file of the ground between the trees, as a Delaunay triangulation.
fn forest(side: u16, random: &mut fastrand::Rng) -> Result<String> {
    let (mut points, far) = (Vec::new(), PLOT * f64::from(side));
    for plot in 0..side * side {
        let [x, z] = [plot % side, plot / side]
            .map(|at| PLOT * f64::from(at) + 1.0 + (PLOT - 2.0) * random.f64());
        let turn = random.f64() * std::f64::consts::TAU;
        points.extend((0..6).map(|corner| {
            let (sin, cos) = (turn + f64::from(corner) * std::f64::consts::FRAC_PI_3).sin_cos();
            [x + TRUNK * cos, z + TRUNK * sin]
        }));
    }
    let trunks = points.len();
    for along in (0..side).map(|at| PLOT * f64::from(at)) {
        points.extend([[along, 0.0], [far, along], [far - along, far], [0.0, far - along]]);
    }
    let (mut ground, mut text) = (DelaunayTriangulation::<Point2<f64>>::new(), String::new());
    for [x, z] in points {
        ground.insert(Point2::new(x, z))?;
        writeln!(text, "v {x:.4} 0 {z:.4}")?;
    }
    for face in ground.inner_faces() {
        let [a, b, c] = face.vertices().map(|vertex| vertex.index());
        if a >= trunks || a / 6 != b / 6 || a / 6 != c / 6 {
            writeln!(text, "f {} {} {}", a + 1, c + 1, b + 1)?;
        }
    }
    Ok(text)
}
