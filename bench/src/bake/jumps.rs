//! What drops and jumps add to a bake.

use anyhow::Result;
use wayfold::{LinkKind, Map};
use wayfold_bake::Level;

use super::{Baker, bake_options, generated, race};
use crate::data::DataFolder;
use crate::table::{Table, duration, times};
use crate::targets::{Goal, Target};
use crate::timing::Rounds;

const DROP: f64 = 3.0;
const JUMP: f64 = 2.0;

/// Bakes Recast's levels and the town on one thread, with links and without.
pub fn run(data: &DataFolder, rounds: Rounds) -> Result<Target> {
    let mut levels = Vec::new();
    for case in &race::CASES {
        levels.push((case.name, case.level(data)?, race::CELL));
    }
    levels.push(("town", generated::SQUARE_KILOMETRE.level(), generated::CELL));
    let headings = ["Level", "Without", "With", "Ratio", "Drops", "Jumps", "Mean width"];
    let (mut table, mut worst) = (Table::new(&headings), 0.0_f64);
    for (name, level, cell) in &levels {
        eprintln!("jumps, {name}: timing");
        let (map, [without, with]) = time(level, *cell, rounds)?;
        let count = |kind| map.links().filter(|(_, link)| link.kind == Some(kind)).count();
        let width: f64 = map.links().map(|(_, link)| link.width).sum();
        table.row([
            (*name).to_owned(),
            duration(without),
            duration(with),
            times(with / without),
            count(LinkKind::Drop).to_string(),
            count(LinkKind::Jump).to_string(),
            format!("{:.1} m", width / map.links().len().max(1) as f64),
        ]);
        worst = worst.max(with / without);
    }
    println!("### Drops and jumps\n\n{table}");
    let name = "jumps: the worst time over that without";
    Ok(Target {
        name,
        goal: Goal::AtMost(1.25),
        measured: Some(worst),
        is_sound: true,
        show: times,
    })
}

/// The map with links, and the seconds without and with them.
fn time(level: &Level, cell: f64, rounds: Rounds) -> Result<(Map, [f64; 2])> {
    let (baker, mut options) = (Baker::new(1)?, [bake_options(cell), bake_options(cell)]);
    (options[1].drop, options[1].jump) = (DROP, JUMP);
    let map = baker.bake(level, &options[1])?;
    let found = rounds.time(options.len(), 1, |job, _| drop(baker.bake(level, &options[job])));
    Ok((map, [found[0].mean, found[1].mean]))
}
