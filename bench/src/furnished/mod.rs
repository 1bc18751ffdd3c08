//! `cargo xtask bench furnished`: routes and crowds in worlds with links, obstacles and area costs.

mod crowd;
mod furniture;
mod growth;
mod race;

use anyhow::{Context, Result};

use crate::navmesh::Case;
use crate::options::QueryOptions;
use crate::table::times;
use crate::targets::{self, Goal, Target};
use furniture::Furniture;

/// Each world, and how many times as fast as Detour it is meant to be.
fn worlds(case: Case) -> Vec<(&'static str, Furniture, f64)> {
    let bare = Furniture::default();
    if case == Case::Aurora {
        let all = Furniture {
            links: 90,
            reach: 40.0,
            teleporters: 10,
            fare: 50.0,
            boxes: 100,
            swamps: 50,
            radius: 15.0,
        };
        vec![
            ("aurora, bare", bare, 25.0),
            ("aurora, 100 links", Furniture { boxes: 0, swamps: 0, ..all }, 10.0),
            ("aurora, 100 boxes", Furniture { boxes: all.boxes, ..bare }, 10.0),
            (
                "aurora, 50 swamps",
                Furniture { swamps: all.swamps, radius: all.radius, ..bare },
                2.0,
            ),
            ("aurora, all together", all, 1.5),
        ]
    } else {
        let all = Furniture {
            links: 18,
            reach: 15.0,
            teleporters: 2,
            fare: 10.0,
            boxes: 0,
            swamps: 10,
            radius: 5.0,
        };
        vec![
            ("laya, bare", bare, 1.0),
            ("laya, 20 links", Furniture { swamps: 0, ..all }, 1.0),
            ("laya, 10 swamps", Furniture { swamps: all.swamps, radius: all.radius, ..bare }, 1.0),
            ("laya, both", all, 1.0),
        ]
    }
}

/// A crowd in the fullest of aurora's worlds, less its boxes.
pub fn run_crowd(options: &QueryOptions) -> Result<()> {
    let workload = Case::Aurora.workload(&options.data, 1)?.context("no queries")?;
    let (_, fullest, _) = worlds(Case::Aurora).pop().context("no worlds")?;
    let target = crowd::run(&workload, Furniture { boxes: 0, ..fullest })?;
    if let Some(table) = targets::table(&[target]) {
        print!("### Targets\n\n{table}");
    }
    Ok(())
}

pub fn run(options: &QueryOptions) -> Result<()> {
    let mut all = Vec::new();
    for case in [Case::Aurora, Case::Laya] {
        let workload = case.workload(&options.data, options.every.get())?.context("no queries")?;
        let worlds = worlds(case);
        let speeds = race::run(&workload, &worlds, options.rounds)?;
        all.extend(worlds.into_iter().zip(speeds).map(|((name, _, goal), (speed, is_sound))| {
            Target { name, goal: Goal::AtLeast(goal), measured: Some(speed), is_sound, show: times }
        }));
    }
    all.extend(growth::run(options.rounds)?);
    if let Some(table) = targets::table(&all) {
        print!("### Targets\n\n{table}");
    }
    Ok(())
}
