//! Feeds bytes to one of Wayfold's readers, and uses whatever it accepts. A panic is a finding, and
//! so is a hang or a lack of memory.

mod command_line;
mod files;
mod requests;
mod use_map;

use wayfold_formats::Format;

/// As the command line has it.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// One reader.
#[derive(Clone, Copy, Debug)]
pub struct Target(Reader);

#[derive(Clone, Copy, Debug)]
enum Reader {
    /// With the file's usual name.
    Map(Format, &'static str),
    Scenario,
    Requests,
    Agents,
    Lines,
}

/// What a reader made of an input.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It read it.
    Accepted,
    /// It gave this error.
    Refused(String),
    /// It has turned into another format, and so is no use for this target.
    Elsewhere,
}

const TARGETS: [(&str, Reader); 27] = [
    ("agents", Reader::Agents),
    ("csv-grid", Reader::Map(Format::CsvGrid, "map.csv")),
    ("detour", Reader::Map(Format::Detour, "map.bin")),
    ("dimacs", Reader::Map(Format::Dimacs, "map.gr")),
    ("edge-table", Reader::Map(Format::EdgeTable, "map.csv")),
    ("glb", Reader::Map(Format::Glb, "map.glb")),
    ("gltf", Reader::Map(Format::Gltf, "map.gltf")),
    ("ground-and-boxes", Reader::Map(Format::GroundAndBoxes, "map.json")),
    ("json-graph", Reader::Map(Format::JsonGraph, "map.json")),
    ("json-grid", Reader::Map(Format::JsonGrid, "map.json")),
    ("json-mesh", Reader::Map(Format::JsonMesh, "map.json")),
    ("lif", Reader::Map(Format::Lif, "map.lif")),
    ("lines", Reader::Lines),
    ("moving-ai", Reader::Map(Format::MovingAi, "map.map")),
    ("nav2", Reader::Map(Format::Nav2, "map.geojson")),
    ("obj", Reader::Map(Format::Obj, "map.obj")),
    ("opentcs", Reader::Map(Format::OpenTcs, "map.xml")),
    ("pgm", Reader::Map(Format::Pgm, "map.pgm")),
    ("png", Reader::Map(Format::Png, "map.png")),
    ("polyanya", Reader::Map(Format::Polyanya, "map.mesh")),
    ("requests", Reader::Requests),
    ("road-list", Reader::Map(Format::RoadList, "map.json")),
    ("ros", Reader::Map(Format::Ros, "map.yaml")),
    ("scenario", Reader::Scenario),
    ("unity-export", Reader::Map(Format::UnityExport, "map.json")),
    ("unity-text", Reader::Map(Format::UnityText, "map.dat")),
    ("wayfold", Reader::Map(Format::Wayfold, "map.wayfold")),
];

impl Target {
    /// The target whose seeds are in `seeds/NAME`.
    pub fn named(name: &str) -> Option<Self> {
        TARGETS.iter().find(|target| target.0 == name).map(|target| Self(target.1))
    }

    /// Reads `input`, and uses what comes of it.
    pub fn feed(self, input: &[u8]) -> Outcome {
        match self.0 {
            Reader::Map(format, name) => files::map(format, name, input),
            Reader::Scenario => files::scenario(input),
            Reader::Requests => requests::play(input),
            Reader::Agents => command_line::agents(input),
            Reader::Lines => command_line::lines(input),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seeds named `refused-…` are past findings that must get an error.
    #[test]
    fn every_target_has_seeds_and_takes_them_as_their_names_say() {
        let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/seeds")).unwrap();
        assert_eq!(folders.count(), TARGETS.len(), "a folder of seeds has no target");
        for (name, reader) in TARGETS {
            let folder = format!("{}/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
            let seeds: Vec<_> = std::fs::read_dir(folder).unwrap().map(|it| it.unwrap()).collect();
            assert!(!seeds.is_empty(), "{name}");
            for seed in seeds {
                let outcome = Target(reader).feed(&std::fs::read(seed.path()).unwrap());
                let is_as_named = match seed.file_name().to_string_lossy().starts_with("refused-") {
                    true => matches!(outcome, Outcome::Refused(_)),
                    false => outcome == Outcome::Accepted,
                };
                assert!(is_as_named, "{}: {outcome:?}", seed.path().display());
            }
        }
    }
}
