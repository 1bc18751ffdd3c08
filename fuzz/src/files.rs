//! Map files and scenarios.

use std::fs;

use wayfold::{Filter, Map};
use wayfold_formats::{Error, Format, LoadOptions, Loaded, MeshRole};

use crate::use_map::use_map;
use crate::{Outcome, requests};

/// What parts a file from the one beside it: a ROS map's image, or a DIMACS graph's coordinates.
const AND: &[u8] = b"\n=====\n";
/// Scenes up to this many metres across are baked too. Larger ones would only slow the fuzzer.
const LARGEST_SCENE: f64 = 12.0;

pub(crate) fn map(format: Format, name: &str, input: &[u8]) -> Outcome {
    let is_model = matches!(format, Format::Obj | Format::Gltf | Format::Glb);
    let mut options = LoadOptions::default();
    options.treat_as = is_model.then_some(MeshRole::NavMesh);
    let loaded = match format {
        Format::Wayfold => wayfold_formats::read(name, &sealed(input), &options),
        Format::Png => wayfold_formats::read(name, &with_chunk_checksums(input), &options),
        Format::Ros => open_pair([name, "map.pgm"], input),
        Format::Dimacs => open_pair([name, "map.co"], input),
        _ => wayfold_formats::read(name, input, &options),
    };
    match loaded {
        Ok(loaded) if loaded.format != format => Outcome::Elsewhere,
        Ok(Loaded { map, .. }) => {
            use_map(&map);
            if is_model {
                bake(name, input);
            }
            Outcome::Accepted
        }
        Err(error) => {
            let message = error.to_string();
            assert!(message.contains("map."), "the error does not name the file: {message}");
            Outcome::Refused(message)
        }
    }
}

pub(crate) fn scenario(input: &[u8]) -> Outcome {
    let mut any_angle = Filter::default();
    any_angle.any_angle = true;
    let read = |map| {
        let read = |filter: &Filter| wayfold_formats::read_scenario("a.scen", input, map, filter);
        read(&Filter::default()).and(read(&any_angle))
    };
    // A navmesh and a grid.
    match [0, 1].map(|at| read(&requests::maps()[at])) {
        [Ok(_), Ok(_)] => Outcome::Accepted,
        [Err(error), _] | [_, Err(error)] => Outcome::Refused(error.to_string()),
    }
}

fn bake(name: &str, input: &[u8]) {
    let mut options = LoadOptions::default();
    (options.scene.cell, options.scene.grid) = (Some(0.5), input.len().is_multiple_of(4));
    let Ok(level) = wayfold_formats::read_level(name, input, &options) else { return };
    let is_small = level.triangles.vertices.iter().flatten().all(|at| at.abs() <= LARGEST_SCENE);
    if let Some(Ok(baked)) = is_small.then(|| wayfold_formats::read(name, input, &options)) {
        use_map(&baked.map);
    }
}

fn open_pair(names: [&str; 2], input: &[u8]) -> Result<Loaded, Error> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let parts = match input.windows(AND.len()).position(|bytes| bytes == AND) {
        Some(at) => vec![&input[..at], &input[at + AND.len()..]],
        None => vec![input],
    };
    for (name, part) in names.iter().zip(parts) {
        fs::write(folder.path().join(name), part).expect("room for a temporary file");
    }
    wayfold_formats::open(folder.path().join(names[0]), &LoadOptions::default())
}

/// With its length and checksum put right, so that what lies behind them gets read.
fn sealed(input: &[u8]) -> Vec<u8> {
    let (mut bytes, length_at) = (input.to_vec(), Map::MAGIC.len() + 4);
    if bytes.len() >= length_at + 8 + 4 {
        bytes[length_at..length_at + 8].copy_from_slice(&(input.len() as u64).to_le_bytes());
        bytes.truncate(input.len() - 4);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    }
    bytes
}

/// As [`sealed`], for each chunk of a PNG: its length, its type and data, and their checksum.
fn with_chunk_checksums(input: &[u8]) -> Vec<u8> {
    let (mut bytes, mut at) = (input.to_vec(), 8);
    while let Some(length) = input.get(at..).and_then(<[u8]>::first_chunk) {
        let end = at + 8 + u32::from_be_bytes(*length) as usize;
        let Some(checksum) = bytes.get_mut(end..end + 4) else { break };
        checksum.copy_from_slice(&crc32fast::hash(&input[at + 4..end]).to_be_bytes());
        at = end + 4;
    }
    bytes
}
