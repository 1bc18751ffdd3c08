//! Telling formats apart, and files that are no map.

use std::fs::File;

use wayfold::ErrorCode;
use wayfold_formats::{Format, LoadOptions, MAX_FILE_BYTES};

use crate::support::*;
use crate::{detour, gltf, grid, json, obj, polyanya, scenario, unity, unity_export};

/// A small valid file of each format.
pub fn samples() -> Vec<(Format, Vec<u8>)> {
    let navmeshes = vec![
        (Format::Wayfold, load(obj::SQUARE).to_bytes()),
        (Format::UnityText, unity::EXPORT.into()),
        (Format::UnityExport, unity_export::EXPORT.into()),
        (Format::Obj, obj::SQUARE.into()),
        (Format::Gltf, gltf::DRACO.into()),
        (Format::Gltf, gltf::MESHOPT.into()),
        (Format::Glb, gltf::Model::rectangle().glb()),
        (Format::JsonMesh, json::FLAT.into()),
        (Format::Polyanya, polyanya::VERSION_2.into()),
        (Format::Polyanya, polyanya::VERSION_3.into()),
        (Format::Detour, detour::tile_set(&detour::BUSY_TILES, 8)),
    ];
    [navmeshes, grid::samples()].concat()
}

#[test]
fn the_content_decides_whatever_the_extension() {
    for (format, bytes) in samples() {
        for name in ["map", "map.obj", "map.wayfold"] {
            assert_eq!(
                wayfold_formats::read(name, &bytes, &plain_options(format)).unwrap().format,
                format
            );
        }
    }
}

#[test]
fn a_file_that_is_no_map_is_called_what_it_is() {
    let strangers: [(&[u8], &str); 13] = [
        (b"", "map: the file is empty"),
        (b"\xef\xbb\xbf \r\n", "the file is empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "git lfs pull"),
        (b"\n<!DOCTYPE html>\n<title>404</title>", "a web page"),
        (b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c", "an FBX file"),
        (b"; FBX 7.4.0 project file\n", "an FBX file"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "unpack it"),
        (b"TEST\x01\0\0\0\x09\0\0\0", "tile cache"),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0", "unknown binary format"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "save a floor plan as PNG"),
        (b"Dear \x1b[1msir", "unknown format, starting with \"Dear \\u{1b}[1msir\""),
        (b"{\"name\": 1}", "its keys are \"name\""),
        (scenario::SCENARIO.as_bytes(), "this is a scenario"),
    ];
    for (bytes, cause) in strangers {
        assert_refused(bytes, cause);
    }
}

#[test]
fn a_folder_a_missing_file_and_a_huge_file_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |name| {
        wayfold_formats::open(folder.path().join(name), &LoadOptions::default())
            .unwrap_err()
            .to_string()
    };
    assert_says(&refusal(""), "this is a folder");
    assert_says(&refusal("gone.obj"), "gone.obj: there is no such file");
    File::create(folder.path().join("huge.obj")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_says(&refusal("huge.obj"), "past the limit of 2 GB");
}

#[test]
fn the_code_says_what_kind_of_fault_it_is() {
    let options = LoadOptions::default();
    let code = |bytes: &[u8]| wayfold_formats::read("map", bytes, &options).unwrap_err().code();
    assert_eq!(code(b"v 0 0 0"), ErrorCode::InvalidMap);
    assert_eq!(code(b"p sp 4000000000 1"), ErrorCode::TooLarge);
    assert_eq!(code(&load(obj::SQUARE).to_bytes()[..40]), ErrorCode::DamagedFile);
    assert_eq!(
        wayfold_formats::open("gone.obj", &options).unwrap_err().code(),
        ErrorCode::FileAccess
    );
}
