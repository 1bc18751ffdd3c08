//! What a baked grid promises.

use wayfold::Map;
use wayfold_bake::{BakeOptions, Target, bake};

use crate::shapes::Shapes;
use crate::{baked, path, status};

fn grid(shapes: &Shapes, floor: Option<f64>) -> Map {
    baked(shapes, |options| options.target = Target::grid(floor))
}

/// The height of the cell at `x`, halfway across a floor 4 m deep; `None` if it is blocked.
fn floor_at(map: &Map, x: f64) -> Option<f64> {
    let grid = map.grid().unwrap();
    grid.cell_at([x, 0.0, 2.05]).filter(|&cell| grid.is_free(cell)).map(|cell| grid.center(cell)[1])
}

#[test]
fn a_wall_thinner_than_a_cell_blocks_wherever_it_stands() {
    for x in [5.0, 5.02, 5.05] {
        let mut level = Shapes::ground(10.0, 4.0);
        level.triangles.extend([
            [[x, 0.0, 0.0], [x, 9.0, 0.0], [x, 9.0, 4.0]],
            [[x, 0.0, 0.0], [x, 9.0, 4.0], [x, 0.0, 4.0]],
        ]);
        assert_eq!(status(&grid(&level, None), [1.0, 0.0, 2.0], [9.0, 0.0, 2.0]), "disconnected");
    }
}

#[test]
fn cells_keep_their_height_and_the_upper_one_of_a_high_step_is_blocked() {
    let level = Shapes::ground(10.0, 4.0)
        .block([3.0, 0.0, 0.0], [6.0, 0.25, 4.0])
        .block([6.0, 0.0, 0.0], [10.0, 1.0, 4.0]);
    let map = grid(&level, None);
    let found = [2.95, 3.05, 5.95, 6.05, 6.15].map(|x| floor_at(&map, x));
    assert_eq!(found, [Some(0.0), Some(0.25), Some(0.25), None, Some(1.0)]);
}

#[test]
fn a_grid_is_not_shrunk_and_its_queries_keep_the_radius() {
    let level = Shapes::ground(10.0, 4.0).block([4.0, 0.0, 0.0], [4.2, 3.0, 3.5]);
    let map = grid(&level, None);
    assert_eq!((floor_at(&map, 0.05), floor_at(&map, 3.95)), (Some(0.0), Some(0.0)));
    assert_eq!(status(&map, [1.0, 0.0, 2.0], [9.0, 0.0, 2.0]), "too_narrow");
}

#[test]
fn a_height_picks_the_storey() {
    let level = Shapes::ground(10.0, 4.0).sheet([0.0; 2], [6.0, 4.0], [3.0; 2]);
    let upper = grid(&level, Some(3.2));
    assert_eq!((floor_at(&upper, 1.0), floor_at(&upper, 8.0)), (Some(3.0), None));
    assert_eq!(path(&upper, [1.05, 3.0, 2.05], [5.05, 3.0, 2.05]).points.len(), 2);

    let mut options = BakeOptions::default();
    options.target = Target::grid(None);
    let lowest = bake(&level.level(), &options).unwrap();
    assert_eq!(floor_at(&lowest.map, 1.0), Some(0.0));
    assert!(
        lowest.notes[0].to_string().contains("60% of the cells have several floors"),
        "{:?}",
        lowest.notes
    );
    options.target = Target::grid(Some(9.0));
    assert!(bake(&level.level(), &options).unwrap_err().to_string().contains("`floor: 9`"));
}

#[test]
fn a_step_up_from_under_a_low_beam_is_blocked() {
    for (beam, expected) in [(1.9, "disconnected"), (2.2, "complete")] {
        let level = Shapes::ground(10.0, 4.0)
            .block([5.0, 0.0, 0.0], [10.0, 0.3, 4.0])
            .block([4.0, beam, 0.0], [5.0, 9.0, 4.0]);
        assert_eq!(status(&grid(&level, None), [1.0, 0.0, 2.0], [9.0, 0.3, 2.0]), expected);
    }
}
