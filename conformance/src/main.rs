//! Writes a folder for each case of the conformance set. `conformance/README.md` has the layout.

use std::error::Error;
use std::fs;
use std::path::Path;

use wayfold::{IndexOptions, Map};
use wayfold_api::{Answer, Session};
use wayfold_formats::LoadOptions;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const MAPS: [(&str, &str); 5] = [
    ("navmesh", "navmesh.obj"),
    ("grid", "grid.json"),
    ("graph", "graph.json"),
    ("yard", "yard.obj"),
    ("pieces", "yard.obj"),
];

fn main() -> Result<()> {
    let output = std::env::args_os().nth(1).ok_or("usage: wayfold-conformance FOLDER")?;
    let set = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (kind, file) in MAPS {
        let mut options = LoadOptions::default();
        if file == "yard.obj" {
            (options.scene.drop, options.scene.jump) = (Some(2.0), Some(1.5));
            options.scene.editable = kind == "pieces";
        }
        let map = wayfold_formats::open(set.join("maps").join(file), &options)?.map;
        let indexed = map.with_index(&IndexOptions::default())?;
        for (case, map, list) in
            [("", &map, ""), ("-indexed", &indexed, ""), ("-crowd", &map, "-crowd")]
        {
            let requests = fs::read_to_string(set.join(format!("requests/{kind}{list}.jsonl")))?;
            write_case(&Path::new(&output).join(format!("{kind}{case}")), map, &requests)?;
        }
    }
    Ok(())
}

fn write_case(folder: &Path, map: &Map, requests: &str) -> Result<()> {
    let mut session = Session::from(map.clone());
    let answers = requests.lines().map(|line| {
        let answer = session.perform_json(line.as_bytes());
        answer.unwrap_or_else(Answer::from).to_json() + "\n"
    });
    fs::create_dir_all(folder)?;
    fs::write(folder.join("answers.jsonl"), String::from_iter(answers))?;
    fs::write(folder.join("requests.jsonl"), requests)?;
    Ok(fs::write(folder.join("map.wayfold"), map.to_bytes())?)
}
