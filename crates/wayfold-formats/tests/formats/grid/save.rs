//! Saving a grid.

use wayfold::{Cells, Up};

use super::*;

fn reopened(map: &Map, name: &str) -> Map {
    let folder = tempfile::tempdir().unwrap();
    wayfold_formats::save(map, folder.path().join(name)).unwrap();
    wayfold_formats::open(folder.path().join(name), &LoadOptions::default()).unwrap().map
}

#[test]
fn a_wayfold_file_holds_the_same_grid() {
    let map = read(rows::PLACED).map;
    assert!(reopened(&map, "grid.wayfold").to_bytes() == map.to_bytes());
}

#[test]
fn a_model_has_the_ground_islands_and_areas_of_the_free_cells() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (name, up) in [("a.obj", Up::Y), ("a.obj", Up::Z), ("a.glb", Up::Y), ("a.glb", Up::Z)] {
        let mut cells = Cells::new(12, (0..120).map(|_| rng.u8(..3) == 0).collect());
        cells.areas = (0..120).map(|cell| if cell < 50 { 0 } else { 3 }).collect();
        (cells.up, cells.yaw, cells.cell_size, cells.agent.radius) = (up, 0.4, 0.5, 0.2);
        let map = Map::from_cells(&cells).unwrap();
        let model = reopened(&map, name);
        assert_near(ground(&model), ground(&map), 1e-4);
        assert_eq!(islands(&model), map.grid().unwrap().islands().len());
        assert_eq!((areas(&model), model.up(), model.agent().radius), (vec![0, 3], up, 0.0));
    }
}

#[test]
fn an_open_floor_is_one_rectangle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("floor.obj");
    wayfold_formats::save(&read("0000\n0000\n0000").map, &path).unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap().matches("\nf ").count(), 2);
}
