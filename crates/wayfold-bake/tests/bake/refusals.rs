//! What is said when a level cannot be baked.

use wayfold::ErrorCode;
use wayfold_bake::{BakeOptions, Error, Target, bake};

use crate::shapes::Shapes;

fn refusal(shapes: Shapes, change: impl FnOnce(&mut BakeOptions)) -> Error {
    let mut options = BakeOptions::default();
    change(&mut options);
    bake(&shapes.level(), &options).unwrap_err()
}

#[track_caller]
fn assert_says(error: Error, words: &str) {
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn a_level_in_millimetres_is_refused_with_the_scale_to_try() {
    for target in [Target::NavMesh, Target::grid(None)] {
        let error = refusal(Shapes::ground(20_000.0, 12_000.0), |options| options.target = target);
        assert_eq!(error.code(), ErrorCode::TooLarge);
        assert_says(
            error,
            "20000 by 12000 m and 0 m high, which suggests millimetres or centimetres; if so, try `scale: 0.001`",
        );
    }
}

#[test]
fn a_level_on_its_side_is_told_which_axis_to_try() {
    assert_says(
        refusal(Shapes::ground(9.0, 9.0).map(|[x, y, z]| [x, -z, y]), |_| {}),
        "try `up: Up::Z`",
    );
}

#[test]
fn a_level_with_no_room_is_told_what_was_found() {
    assert_says(
        refusal(Shapes::ground(0.5, 0.5), |_| {}),
        "0.25 m² of floor, but none of that has room for `radius: 0.3`",
    );
    let slope = Shapes::default().sheet([0.0; 2], [4.0; 2], [0.0, 3.0]);
    assert_says(refusal(slope, |options| options.slope = 20.0), "within `slope: 20`");
}

#[test]
fn bad_settings_are_refused_by_name() {
    type Change = fn(&mut BakeOptions);
    let changes: [(Change, &str); 6] = [
        (|options| options.radius = -1.0, "`radius` is -1"),
        (|options| options.slope = 90.0, "`slope` is 90"),
        (|options| options.cell = Some(f64::NAN), "`cell` is NaN"),
        (|options| options.cell = Some(0.001), "too fine for `radius: 0.3`"),
        (|options| options.climb = 2.0, "less than `height`"),
        (|options| options.scale = 1e9, "past the baker's limit"),
    ];
    changes
        .into_iter()
        .for_each(|(change, words)| assert_says(refusal(Shapes::ground(5.0, 5.0), change), words));
}

#[test]
fn bad_triangles_are_refused_with_their_place() {
    let mut level = Shapes::ground(5.0, 5.0).level();
    level.obstacle_only = vec![true];
    assert_says(
        bake(&level, &BakeOptions::default()).unwrap_err(),
        "1 obstacle flags for 2 triangles",
    );
    level.triangles.indices[1][0] = 77;
    assert_says(bake(&level, &BakeOptions::default()).unwrap_err(), "triangle 1 uses vertex 77");
}
