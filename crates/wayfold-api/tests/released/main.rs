//! `.wayfold` files as releases wrote them. Never write these again: every later release must open
//! them whole, and give the same answers. A new format version gets a new folder.
//!
//! `KIND.json` has the report and the answers for `KIND.wayfold` and each `KIND-INDEX.wayfold`.

use std::fs;
use std::path::Path;

use serde_json::Value;
use wayfold::{IndexKind, Limit, Map, Restriction, Searcher, World};
use wayfold_api::{Report, Request};

const RELEASED: [(&str, Option<IndexKind>); 21] = [
    ("v1/navmesh", None),
    ("v1/navmesh-indexed", Some(IndexKind::HubLabels)),
    ("v1/navmesh-landmarks", Some(IndexKind::Landmarks)),
    ("v1/grid", None),
    ("v1/grid-indexed", Some(IndexKind::HubLabels)),
    ("v1/graph", None),
    ("v1/graph-indexed", Some(IndexKind::ContractionHierarchy)),
    ("v1/baked_navmesh", None),
    ("v1/baked_grid", None),
    ("v2/navmesh", None),
    ("v2/navmesh-indexed", Some(IndexKind::HubLabels)),
    ("v2/grid", None),
    ("v2/grid-indexed", Some(IndexKind::HubLabels)),
    ("v2/graph", None),
    ("v2/graph-indexed", Some(IndexKind::ContractionHierarchy)),
    ("v2/baked_navmesh", None),
    ("v2/baked_house-indexed", Some(IndexKind::HubLabels)),
    ("v2/baked_grid", None),
    ("v3/baked_yard-indexed", Some(IndexKind::HubLabels)),
    ("v3/editable_yard-indexed", Some(IndexKind::HubLabels)),
    ("v3/plant", None),
];

fn read(name: &str, extension: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    fs::read(folder.join(name).with_extension(extension)).unwrap()
}

fn open(name: &str) -> (Map, Value) {
    let kind = name.split('-').next().unwrap();
    let expected = serde_json::from_slice(&read(kind, "json")).unwrap();
    (Map::from_bytes(&read(name, "wayfold")).unwrap(), expected)
}

/// Later releases may add keys, and sum lengths in another order. A route that is not the exact
/// best may also move by a hundredth of a millimetre, at the same cost.
fn agrees(found: &Value, expected: &Value) -> bool {
    agrees_within(found, expected, if found["exact"] == false { 1e-5 } else { 1e-9 })
}

fn agrees_within(found: &Value, expected: &Value, tolerance: f64) -> bool {
    match (found, expected) {
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < tolerance
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees_within(a, b, tolerance))
        }
        (Value::Object(_), Value::Object(b)) => b.iter().all(|(key, b)| {
            agrees_within(&found[key], b, if key == "cost" { 1e-9 } else { tolerance })
        }),
        _ => found == expected,
    }
}

#[test]
fn each_has_the_version_that_its_folder_names() {
    for (name, _) in RELEASED {
        assert_eq!(format!("v{}", read(name, "wayfold")[8]), name[..2], "{name}");
    }
}

#[test]
fn each_opens_with_its_index_settings_areas_and_links() {
    for (name, index) in RELEASED {
        let (map, expected) = open(name);
        assert_eq!(map.index().map(|index| index.kind), index, "{name}");
        let report = serde_json::from_str(&Report::of_map(&map).to_json()).unwrap();
        assert!(agrees(&report, &expected["report"]), "{name}: {report}");
    }
}

#[test]
fn each_gives_the_answers_that_it_gave_then() {
    let mut searcher = Searcher::new();
    for (name, _) in RELEASED {
        let (map, expected) = open(name);
        let world = World::new(map);
        for pair in expected["answers"].as_array().unwrap() {
            let request = Request::from_json(pair[0].to_string().as_bytes()).unwrap();
            let answer = serde_json::to_value(request.answer(&world, &mut searcher).unwrap());
            let answer = answer.unwrap();
            assert!(agrees(&answer, &pair[1]), "{name}: {pair} now gets {answer}");
        }
    }
}

#[test]
fn each_is_saved_in_the_present_version_with_nothing_lost() {
    for (name, _) in RELEASED {
        let (map, expected) = open(name);
        let saved = Map::from_bytes(&map.to_bytes()).unwrap();
        let report = serde_json::from_str(&Report::of_map(&saved).to_json()).unwrap();
        assert!(agrees(&report, &expected["report"]), "{name}: {report}");
        assert!(saved.to_bytes() == map.to_bytes(), "{name}");
    }
}

#[test]
fn version_2_is_written_back_with_only_what_version_3_adds() {
    for (name, _) in RELEASED.into_iter().filter(|(name, _)| name.starts_with("v2/")) {
        let (mut old, map) = (read(name, "wayfold"), open(name).0);
        let new = map.to_bytes();
        if let Some(settings) = map.bake_settings() {
            let last = [settings.slope, settings.cell].map(f64::to_le_bytes).concat();
            let end = old.windows(16).rposition(|it| it == last).unwrap() + 16;
            old.splice(end..end, [0; 16]);
        }
        assert_eq!((old[8], new[8]), (2, 3), "{name}");
        assert!(new[20..new.len() - 4] == [&old[20..old.len() - 4], &[0; 4]].concat(), "{name}");
    }
}

#[test]
fn none_before_version_3_claims_to_know_its_restrictions() {
    for (name, _) in RELEASED.into_iter().filter(|(name, _)| *name < "v3") {
        let map = Map::from_bytes(&open(name).0.to_bytes()).unwrap();
        assert!(!map.knows_restrictions() && map.restrictions().is_empty(), "{name}");
    }
}

#[test]
fn restrictions_are_saved_to_the_millimetre_and_bad_ones_refused() {
    let (map, _) = open("v2/baked_navmesh");
    let none = Map::from_bytes(&map.with_restrictions(Vec::new()).unwrap().to_bytes()).unwrap();
    assert!(none.knows_restrictions());

    let edge = vec![[1.0004, 0.15, -2.0], [-4e8, 0.15, 3.0]];
    let patch = vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.5, 1.0]];
    let list = vec![
        Restriction::new(edge, Limit::Step(0.15)),
        Restriction::new(patch.clone(), Limit::Slope(26.5)),
        Restriction::new(patch.clone(), Limit::Headroom(2.1)),
    ];
    let restricted = map.with_restrictions(list.clone()).unwrap();
    let saved = Map::from_bytes(&restricted.to_bytes()).unwrap();
    assert_eq!(saved.restrictions(), restricted.restrictions());
    assert_eq!(saved.restrictions()[0].outline, [[1.0, 0.15, -2.0], [-4e8, 0.15, 3.0]]);
    assert_eq!(saved.restrictions()[1..], list[1..]);
    assert_ne!(World::new(saved).digest(), World::new(none).digest());

    for (outline, rise, fault) in [(&patch[..1], 0.1, "has 1 points"), (&patch, -1.0, "is -1")] {
        let bad = vec![Restriction::new(outline.to_vec(), Limit::Step(rise))];
        let error = map.with_restrictions(bad).unwrap_err().to_string();
        assert!(error.contains("restriction 0") && error.contains(fault), "{error}");
    }
}
