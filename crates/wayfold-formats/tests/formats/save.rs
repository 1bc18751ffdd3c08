//! Writing maps, and reading them back.

use std::fs;

use wayfold::{Map, MeshOptions, Point, PolygonMesh, Side, SourcePolygon, Triangles, Up};
use wayfold_formats::{LoadOptions, open, save};
use wayfold_formats::{check_save_path, write_atomically};

use crate::support::*;

const FAR: f64 = 6_378_137.123;

/// Three squares in a row, far from the origin. The second is a step of 0.8 m up and in area 3; the
/// third is 0.02 m beyond it. The default repair would part the first two and join the last two.
fn terraces(up: Up) -> Map {
    let mut triangles = Triangles::default();
    for (west, height, area) in [(0.0, 0.0, 0), (4.0, 0.8, 3), (8.02, 0.8, 0)] {
        let first = triangles.vertices.len() as u32;
        let outline = [(west, 0.0), (west, 4.0), (west + 4.0, 4.0), (west + 4.0, 0.0)];
        triangles.vertices.extend(outline.map(|(x, y)| point(up, x, y, height)));
        triangles.indices.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        triangles.areas.extend([area; 2]);
    }
    let mut settings = MeshOptions::default();
    (settings.up, settings.weld, settings.seam_height, settings.agent.radius) =
        (up, 0.01, 1.0, 0.4);
    Map::from_triangles(&triangles, &settings).unwrap()
}

fn point(up: Up, x: f64, y: f64, height: f64) -> Point {
    if up == Up::Y { [FAR + x, height, y - FAR] } else { [FAR + x, y - FAR, height] }
}

fn saved(map: &Map, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    save(map, folder.path().join(name)).unwrap();
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn every_output_reads_back_as_the_same_navmesh() {
    for up in [Up::Y, Up::Z] {
        let map = terraces(up);
        let across =
            |map| distance(map, point(up, 1.0, 1.0, 0.0), point(up, 7.0, 3.0, 0.8)).unwrap();
        let copies = ["map.wayfold", "map.obj", "MAP.GLB"]
            .map(|name| load_with(saved(&map, name), &LoadOptions::default()).map);
        for copy in &copies {
            assert_eq!((copy.up(), copy.agent()), (up, map.agent()));
            assert_eq!((islands(copy), areas(copy)), (2, vec![0, 3]));
            assert_near(copy.bounds().max[0], map.bounds().max[0], 1e-6);
            assert_near(across(copy), across(&map), 1e-5);
        }
        assert_eq!(copies[0].to_bytes(), map.to_bytes());
        assert_eq!(copies[1].bounds(), map.bounds());
    }
}

#[test]
fn neighbours_whose_detail_disagrees_stay_neighbours() {
    let [a, b, c, d] = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 0.0, 4.0], [4.0, 0.0, 0.0]];
    let mut near =
        SourcePolygon::new(vec![(0, Side::Wall), (1, Side::Wall), (2, Side::Neighbour(1))]);
    let far = SourcePolygon::new(vec![(0, Side::Neighbour(0)), (2, Side::Wall), (3, Side::Wall)]);
    let raised = [2.0, 0.2, 2.0];
    near.detail = vec![[a, b, raised], [b, c, raised]];
    let mesh = PolygonMesh::new(vec![a, b, c, d], vec![near, far]);
    let map = Map::from_polygons(&mesh, &MeshOptions::default()).unwrap();
    assert_eq!(islands(&load(saved(&map, "map.obj"))), 1);
}

#[test]
fn exported_triangles_face_up_in_named_groups() {
    for up in [Up::Y, Up::Z] {
        let text = String::from_utf8(saved(&terraces(up), "map.obj")).unwrap();
        assert_says(&text, "g island_0\nusemtl area_3\n");
        let rows = |keyword| {
            let rows = text.lines().filter_map(move |line| line.strip_prefix(keyword));
            rows.map(|row| row.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<f64>>())
        };
        let vertices: Vec<_> = rows("v ").collect();
        let (i, j) = if up == Up::Y { (2, 0) } else { (0, 1) };
        let upward = rows("f ").map(|face| {
            let [a, b, c] = [0, 1, 2].map(|corner| &vertices[face[corner] as usize - 1]);
            ((b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i])) / 2.0
        });
        assert_near(upward.sum(), 48.0, 1e-6);
    }
}

#[test]
fn saving_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.wayfold");
    fs::write(&path, "old").unwrap();
    check_save_path(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    save(&terraces(Up::Y), &path).unwrap();
    assert_eq!(islands(&open(&path, &LoadOptions::default()).unwrap().map), 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_bad_path_is_refused_early_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let locked = folder.path().join("locked.obj");
    fs::create_dir(folder.path().join("folder.obj")).unwrap();
    fs::write(&locked, "old").unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    let faults = [
        ("map.fbx", ".wayfold, .obj or .glb"),
        ("gone/map.obj", "there is no folder"),
        ("folder.obj", "this is a folder"),
        ("locked.obj", "read-only"),
    ];
    for (name, cause) in faults {
        let path = folder.path().join(name);
        let error = check_save_path(&path).unwrap_err();
        assert_says(&error.to_string(), cause);
        assert_eq!(save(&terraces(Up::Y), &path), Err(error));
    }
    assert_eq!(fs::read(&locked).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_failed_rename_leaves_no_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    let error = write_atomically(folder.path().join("n".repeat(300)), b"new").unwrap_err();
    assert_says(&error.to_string(), "cannot write the file");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn permissions_are_ordinary_or_kept_and_links_are_followed() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [plain, new, link] = ["plain", "new", "link"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "old").unwrap();
    write_atomically(&new, b"new").unwrap();
    assert_eq!(mode(&new), mode(&plain));

    fs::set_permissions(&plain, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&plain, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert_eq!((fs::read(&plain).unwrap(), mode(&plain)), (b"new".to_vec(), 0o640));
    assert!(link.is_symlink());
}
