//! Tells a file's format from its content, or says what the file is instead.

use encoding_rs::Encoding;
use wayfold::Map;
use wayfold_bake::{NamedOption, message};

use crate::error::{Fault, quoted};
use crate::read::{Input, detour, graph, grid, json, obj, polyanya, scenario, unity, unity_export};
use crate::wrong_file::wrong_file_kind;
use crate::{Format, text};

/// How binary formats start.
const SIGNATURES: [(&[u8], Format); 5] = [
    (&Map::MAGIC, Format::Wayfold),
    (b"glTF", Format::Glb),
    (detour::SET_MAGIC, Format::Detour),
    (detour::TILE_MAGIC, Format::Detour),
    (grid::image::PNG_MAGIC, Format::Png),
];

type LineTest = fn(&str) -> bool;

/// Lines that give a text format away. The first such line decides, so titles may come before it.
const TELLING_LINES: [(LineTest, Format); 6] = [
    (unity::is_telling, Format::UnityText),
    (obj::is_telling, Format::Obj),
    (polyanya::is_telling, Format::Polyanya),
    (grid::moving_ai::is_telling, Format::MovingAi),
    (grid::ros::is_telling, Format::Ros),
    (graph::dimacs::is_telling, Format::Dimacs),
];

const KNOWN: &str = "Wayfold reads .wayfold; navmeshes from Unity's text export, OBJ, glTF, GLB, \
                     JSON, Polyanya .mesh and Detour tile sets; grids from JSON, CSV, Moving AI \
                     .map, PNG, PGM and ROS YAML; and graphs from JSON, CSV, DIMACS .gr, openTCS \
                     XML, Nav2 GeoJSON and LIF";

pub(crate) fn format_of(input: &Input) -> Result<Format, Fault> {
    if let Some((_, format)) = SIGNATURES.iter().find(|(start, _)| input.bytes.starts_with(start)) {
        return Ok(*format);
    }
    // The bytes come first, to spare a binary file from being decoded as text.
    if grid::image::pgm::is_telling(input.bytes) {
        return Ok(Format::Pgm);
    }
    refuse_stranger(input.bytes)?;
    let whole = match input.text() {
        // With a zero so early, it is no text of any format, though it may be valid UTF-8.
        Ok(text) if !text.chars().take(2).any(|c| c == '\0') => text,
        Err(fault) if !is_binary(input) && input.extension != "wayfold" => return Err(fault),
        _ => return by_extension(input, ""),
    };
    if grid::image::pgm::is_telling(whole.as_bytes()) {
        return Ok(Format::Pgm);
    }
    let text = whole.trim_start();
    if text.is_empty() {
        return Err(Fault::new("the file is empty"));
    }
    refuse_stranger(text.as_bytes())?;
    if text::is_json_object(text) {
        return json_format(whole);
    }
    if let Some(format) = graph::format_of_list(whole)? {
        return Ok(format);
    }
    if graph::is_xml(text) {
        return Ok(Format::OpenTcs);
    }
    if grid::json::is_bare(text) {
        return Ok(Format::JsonGrid);
    }
    let told = text::lines(text).find_map(|(number, line)| {
        let (_, format) = TELLING_LINES.iter().find(|(is_telling, _)| is_telling(line))?;
        let is_row = graph::edge_table::has_header_above(text, number);
        Some(if is_row { Format::EdgeTable } else { *format })
    });
    // A header makes a table one of edges even if its nodes are called 0 and 1.
    let told = told
        .or_else(|| graph::edge_table::has_header(text).then_some(Format::EdgeTable))
        .or_else(|| grid::table::is_telling(text).then_some(Format::CsvGrid));
    told.map_or_else(|| by_extension(input, whole), Ok)
}

fn refuse_stranger(start: &[u8]) -> Result<(), Fault> {
    wrong_file_kind(start).map_or(Ok(()), |what| Err(Fault::new(format!("this is {what}"))))
}

pub(crate) fn is_binary(input: &Input) -> bool {
    line_with_zero(input).is_some()
}

/// Text has no zeros, though the bytes of one in a stated encoding may.
fn line_with_zero(input: &Input) -> Option<usize> {
    let bytes = match input.text() {
        Ok(text) => text.as_bytes(),
        Err(_) if input.encoding.is_some() || Encoding::for_bom(input.bytes).is_some() => &[],
        Err(_) => input.bytes,
    };
    Some(1 + memchr::memchr_iter(b'\n', &bytes[..memchr::memchr(0, bytes)?]).count())
}

fn json_format(text: &str) -> Result<Format, Fault> {
    let keys = json::keys(text)?;
    if keys.iter().any(|key| key == "asset") {
        return Ok(Format::Gltf);
    }
    if keys.iter().any(|key| unity_export::is_telling(key)) {
        return Ok(Format::UnityExport);
    }
    if keys.iter().any(|key| json::is_telling(key)) {
        return Ok(Format::JsonMesh);
    }
    if keys.iter().any(|key| grid::json::is_telling(key)) {
        return Ok(Format::JsonGrid);
    }
    if keys.iter().any(|key| grid::ground::is_telling(key)) {
        return Ok(Format::GroundAndBoxes);
    }
    if let Some(format) = graph::format_of_object(&keys) {
        return Ok(format);
    }
    Err(Fault::new(format!(
        "this JSON is not a map: a navmesh has \"vertices\" and \"indices\", a grid \"cells\" or \
         \"groundSize\", and a graph \"edges\" or \"roadList\", but its keys are {}",
        quoted(&keys.join(", "))
    )))
}

/// The last resort: where the name claims a format, that reader can best say what is wrong.
fn by_extension(input: &Input, text: &str) -> Result<Format, Fault> {
    match input.extension.as_str() {
        "wayfold" => Ok(Format::Wayfold),
        "pgm" => Ok(Format::Pgm),
        _ if let Some(line) = line_with_zero(input) => Err(Fault::new(message!(
            format!("unknown binary format, or text with a zero byte on line {line}, "),
            "as UTF-16 has, which needs a byte order mark or ",
            NamedOption::new("encoding").choice("\"utf-16le\"", "utf-16le"),
            "; ",
            KNOWN
        ))),
        _ if scenario::is_scenario(text) => {
            Err(Fault::new("this is a scenario, which holds queries; name its map instead"))
        }
        _ if graph::edge_table::is_telling(text, &input.extension) => Ok(Format::EdgeTable),
        "gr" => Ok(Format::Dimacs),
        "obj" => Ok(Format::Obj),
        _ => {
            let start = text::lines(text).next().map_or("", |(_, line)| line);
            Err(Fault::new(format!("unknown format, starting with {}; {KNOWN}", quoted(start))))
        }
    }
}
