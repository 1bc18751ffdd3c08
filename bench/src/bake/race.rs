//! Wayfold beside Recast, on the levels that come with Recast.

use anyhow::{Context, Result};
use wayfold_bake::Level;
use wayfold_formats::LoadOptions;

use super::{Baker, bake_options, square_metres, summarise};
use crate::data::{DataFile, DataFolder};
use crate::recast::{Recast, Regions};
use crate::table::{Table, duration, times};
use crate::targets::{Goal, Target};
use crate::timing::Rounds;

pub const CELL: f64 = 0.1;
const RECAST: (&str, &str) =
    ("recastnavigation/recastnavigation", "9f4ce64458dfae86e1239c525ddc219c4e9e06f1");
const ENGINES: [&str; 4] =
    ["Wayfold, one thread", "Wayfold, two threads", "Recast, watershed", "Recast, monotone"];
/// The most of Recast's time that Wayfold may take, on one thread and on two.
const BOUNDS: [f64; 2] = [1.25, 1.0];

pub struct Case {
    pub name: &'static str,
    file: DataFile,
    /// What the two bounds are called in the table of targets.
    targets: [&'static str; 2],
}

macro_rules! case {
    ($name:literal) => {
        Case {
            name: $name,
            file: DataFile {
                name: concat!("levels/", $name, ".obj"),
                repository: RECAST,
                source: concat!("RecastDemo/Bin/Meshes/", $name, ".obj"),
            },
            targets: [
                concat!($name, ", one thread: time over Recast's"),
                concat!($name, ", two threads: time over Recast's"),
            ],
        }
    };
}

pub const CASES: [Case; 3] = [case!("dungeon"), case!("nav_test"), case!("undulating")];

/// Bakes each of `cases` with every engine, and prints their table.
pub fn run(cases: &[&Case], data: &DataFolder, rounds: Rounds) -> Result<Vec<Target>> {
    // Every file is read first, so that a missing one does not end a long run halfway.
    let levels: Vec<_> = cases.iter().map(|case| case.level(data)).collect::<Result<_>>()?;
    let mut table =
        Table::new(&["Level", "Engine", "Time", "Of Recast's", "Polygons", "Triangles", "Ground"]);
    let mut targets = Vec::new();
    for (case, level) in cases.iter().zip(&levels) {
        eprintln!("{}: timing", case.name);
        targets.extend(case.race(level, rounds, &mut table).context(case.name)?);
    }
    if !cases.is_empty() {
        println!("### Beside Recast\n\n{table}");
    }
    Ok(targets)
}

impl Case {
    pub fn level(&self, data: &DataFolder) -> Result<Level> {
        let bytes = data.read(self.file)?;
        Ok(wayfold_formats::read_level(self.file.name, &bytes, &LoadOptions::default())?)
    }

    fn race(&self, level: &Level, rounds: Rounds, table: &mut Table) -> Result<[Target; 2]> {
        let (bakers, options) = ([Baker::new(1)?, Baker::new(2)?], bake_options(CELL));
        let maps = [bakers[0].bake(level, &options)?, bakers[1].bake(level, &options)?];
        // Recast gets the very settings that the map says it was baked with.
        let settings = maps[0].bake_settings().context("the map has no settings")?.to_owned();
        let recast = Recast::new(&level.triangles)?;
        let theirs =
            |row: usize| recast.bake(&settings, [Regions::Watershed, Regions::Monotone][row]);
        let summaries = [summarise(&maps[0])?, summarise(&maps[1])?, theirs(0)?, theirs(1)?];

        let found = rounds.time(ENGINES.len(), 1, |engine, _| match bakers.get(engine) {
            Some(baker) => drop(baker.bake(level, &options)),
            None => drop(theirs(engine - bakers.len())),
        });
        let share = |engine: usize| found[engine].mean / found[2].mean.min(found[3].mean);
        for (engine, summary) in summaries.iter().enumerate() {
            table.row([
                self.name.to_owned(),
                ENGINES[engine].to_owned(),
                duration(found[engine].mean),
                times(share(engine)),
                summary.polygons.to_string(),
                summary.triangles.to_string(),
                square_metres(summary.ground),
            ]);
        }
        Ok([0, 1].map(|engine| Target {
            name: self.targets[engine],
            goal: Goal::AtMost(BOUNDS[engine]),
            measured: Some(share(engine)),
            is_sound: true,
            show: times,
        }))
    }
}
