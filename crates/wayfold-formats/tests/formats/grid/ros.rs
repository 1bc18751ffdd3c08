//! ROS occupancy maps.

use std::fs;

use fastrand::Rng;
use tempfile::TempDir;
use wayfold::Up;

use super::*;
use crate::damage::damage;

const YAML: &str = "image: room.pgm\nresolution: 0.5\norigin: [10.0, 20.0, 0.0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// Rows count from the bottom of the image.
const UPTURNED_ROOM: &str = "..../#.../..#.";

/// A folder with `maps/room.pgm` in it.
struct Robot(TempDir);

impl Robot {
    fn with(image: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("maps")).unwrap();
        fs::write(folder.path().join("maps/room.pgm"), image).unwrap();
        Self(folder)
    }

    fn room() -> Self {
        Self::with(image::pgm(0, 254))
    }

    fn open_with(&self, yaml: impl AsRef<[u8]>, options: &LoadOptions) -> Result<Loaded, String> {
        let path = self.0.path().join("maps/room.yaml");
        fs::write(&path, yaml).unwrap();
        wayfold_formats::open(path, options).map_err(|error| error.to_string())
    }

    /// Opens the usual file with one change.
    fn open(&self, from: &str, to: &str) -> Result<Loaded, String> {
        self.open_with(YAML.replace(from, to), &LoadOptions::default())
    }
}

#[test]
fn the_origin_is_the_bottom_left_corner_and_yaw_turns_x_toward_y() {
    let robot = Robot::room();
    let Loaded { map, format, notes, .. } = robot.open("", "").unwrap();
    assert_eq!((format, map.up(), notes.len()), (Format::Ros, Up::Z, 0));
    assert_eq!(drawing(&map), UPTURNED_ROOM);
    assert_centre(&map, [2, 0], [11.25, 20.25, 0.0]);
    let turned = robot.open("0.0]", "1.5707963267948966]").unwrap();
    assert_centre(&turned.map, [2, 0], [9.75, 21.25, 0.0]);
}

#[test]
fn thresholds_negate_and_mode_say_what_a_shade_means() {
    let robot = Robot::with("P2 7 1 255  254 206 205 128 90 40 0");
    let drawn = |from, to| drawing(&robot.open(from, to).unwrap().map);
    assert_eq!(drawn("", ""), "..#####");
    assert_eq!(drawn("negate: 0", "negate: true"), "#####..");
    let areas = |mode| {
        let map = robot.open("negate: 0", mode).unwrap().map;
        let grid = map.grid().unwrap();
        Vec::from_iter((0..7).map(|x| if grid.is_free([x, 0]) { grid.area([x, 0]) } else { 100 }))
    };
    assert_eq!(areas("mode: scale"), [0, 0, 0, 67, 99, 100, 100]);
    assert_eq!(areas("mode: raw"), [100, 100, 100, 100, 90, 40, 0]);
    let lax = robot.open("0.196", "0.25").unwrap();
    assert_eq!(drawing(&lax.map), "...####");
    assert_noted(&lax, "makes grey 205 free");
}

#[test]
fn a_shade_on_a_threshold_is_inside_it() {
    let robot = Robot::with("P2 5 1 255  255 254 204 1 0");
    let drawn = |from, to| drawing(&robot.open(from, to).unwrap().map);
    assert_eq!(drawn("0.196", "0"), ".####");
    // In 32 bits, 1 - 204 / 255 is just under 0.2.
    assert_eq!(drawn("0.196", "0.2"), "...##");
    assert_eq!(drawn("0.196", "0\nmode: scale"), "...##");
    // Where the two overlap, free wins.
    assert_eq!(drawn("0.196", "1"), ".....");
}

#[test]
fn grey_is_made_of_colour_as_map_server_makes_it() {
    // The greys are what GraphicsMagick 1.3.40 gives.
    let colours = [([255, 0, 0], 76), ([0, 0, 255], 29), ([10, 90, 200], 78), ([50, 50, 50], 50)];
    for (colour, grey) in colours {
        let robot = Robot::with(image::png(png::ColorType::Rgb, 8, &colour, &[0; 3], |_| {}));
        let map = robot.open("negate: 0", "mode: raw").unwrap().map;
        assert_eq!(map.grid().unwrap().area([2, 2]), grey);
    }
    let yellow = Robot::with(image::png(png::ColorType::Rgb, 8, &[0; 3], &[255, 255, 0], |_| {}));
    assert_eq!(drawing(&yellow.open("", "").unwrap().map), UPTURNED_ROOM);
}

#[test]
fn raw_mode_takes_no_notice_of_alpha() {
    let robot = Robot::with(image::png(png::ColorType::Rgba, 8, &[255; 4], &[0; 4], |_| {}));
    assert_eq!(drawing(&robot.open("negate: 0", "mode: raw").unwrap().map), UPTURNED_ROOM);
}

#[test]
fn an_alpha_channel_frees_nothing() {
    for unknown in [[205, 205, 205, 255], [255, 255, 255, 0]] {
        let robot = Robot::with(image::png(png::ColorType::Rgba, 8, &unknown, &[255; 4], |_| {}));
        assert_eq!(drawing(&robot.open("", "").unwrap().map), UPTURNED_ROOM);
    }
}

#[test]
fn the_yaml_reads_the_same_however_it_was_written() {
    let robot = Robot::room();
    let clean = robot.open("", "").unwrap().map.to_bytes();
    let changes = [
        ("\n", "  # said\r\n"),
        ("image", "\u{feff}---\nimage"),
        ("room.pgm", "'./room.pgm'"),
        ("0.5", "0,5"),
        (": ", ":\u{a0}"),
        ("image", "```yaml\nimage"),
        (" [10.0, 20.0, 0.0]", "\n- 10\n- 2e1\n- 0"),
        ("0.0]", "-nan]"),
        ("negate: 0", "mode: Trinary"),
        ("free_thresh: 0.196", ""),
    ];
    for (from, to) in changes {
        assert!(robot.open(from, to).unwrap().map.to_bytes() == clean, "{to:?}");
    }
}

#[test]
fn a_path_from_another_machine_falls_back_to_the_file_beside_the_yaml() {
    for path in ["/home/robot/room.pgm", r"C:\maps\room.pgm", "../old/room.pgm"] {
        let loaded = Robot::room().open("room.pgm", path).unwrap();
        assert_noted(&loaded, "read \"room.pgm\" beside the YAML file");
    }
}

#[test]
fn an_image_outside_the_folder_is_not_read() {
    let robot = Robot::room();
    let outside = robot.0.path().join("other.pgm");
    fs::write(&outside, image::pgm(0, 254)).unwrap();
    for path in ["../other.pgm", outside.to_str().unwrap()] {
        assert_says(&robot.open("room.pgm", path).unwrap_err(), "outside the YAML file's folder");
    }
    assert_refused(YAML, "read from memory");
}

#[test]
fn faults_name_their_key_and_line() {
    let robot = Robot::room();
    let refused = |from, to, words| assert_says(&robot.open(from, to).unwrap_err(), words);
    refused("room.pgm", "gone.pgm", "the image \"gone.pgm\": there is no such file");
    refused("room.pgm", "room.yaml", "neither a PNG nor a greyscale PGM");
    refused("0.5", "-1", "room.yaml:2: resolution is -1, but must be a number above 0");
    refused(".0", ",0", "room.yaml:3: origin is a list of 6, but must be [x, y, yaw]");
    refused("0.65", "65", "room.yaml:5: occupied_thresh is 65, but must be from 0 to 1");
    refused("negate: 0", "mode: binary", "must be trinary, scale or raw");
    refused("resolution: 0.5", "", "needs the key `resolution`");
    refused("negate: 0", "resolution: 1", "room.yaml:4: invalid YAML");
}

#[test]
fn a_turned_map_is_mirrored_cell_for_cell() {
    let (robot, yaml) = (Robot::room(), YAML.replace("0.0]", "0.7]"));
    let open = |mirror_x| robot.open_with(&yaml, &options(|options| options.mirror_x = mirror_x));
    let (plain, mirrored) = (open(false).unwrap().map, open(true).unwrap().map);
    assert_eq!(drawing(&mirrored), "..../...#/.#..");
    for [column, row] in [[0, 0], [3, 0], [1, 2]] {
        let [x, y, z] = plain.grid().unwrap().center([column, row]);
        assert_centre(&mirrored, [3 - column, row], [-x, y, z]);
    }
}

#[test]
fn options_may_repeat_the_axes_and_scale_but_not_change_them() {
    let open = |up, size| {
        let options = options(|options| (options.up, options.cell_size) = (Some(up), Some(size)));
        Robot::room().open_with(YAML, &options)
    };
    assert!(open(Up::Z, 0.5).is_ok());
    assert_says(&open(Up::Y, 0.5).unwrap_err(), "`up: Up::Y` does not apply");
    assert_says(&open(Up::Z, 1.0).unwrap_err(), "`cell_size` does not apply");
}

#[test]
fn a_cut_or_damaged_yaml_file_gives_a_map_or_one_line() {
    let robot = Robot::room();
    let cut = (0..YAML.len()).map(|length| YAML.as_bytes()[..length].to_vec());
    let damaged = (0..400).map(|seed| {
        let mut bytes = YAML.into();
        damage(&mut bytes, &mut Rng::with_seed(seed));
        bytes
    });
    for yaml in cut.chain(damaged) {
        match robot.open_with(yaml, &LoadOptions::default()) {
            Ok(loaded) => assert!(ground(&loaded.map) > 0.0),
            Err(message) => assert!(!message.contains('\n'), "{message:?}"),
        }
    }
}

#[test]
fn a_yaml_directive_and_a_stand_in_for_the_image_are_told_for_what_they_are() {
    assert!(Robot::room().open("image:", "%YAML 1.1\n---\nimage:").is_ok());
    let pointer = Robot::with("version https://git-lfs.github.com/spec/v1\n");
    assert_says(&pointer.open("", "").unwrap_err(), "Git LFS pointer");
}

#[cfg(unix)]
#[test]
fn a_map_that_is_installed_as_links_is_read() {
    let robot = Robot::room();
    let (expected, root) = (robot.open("", "").unwrap().map.to_bytes(), robot.0.path());
    fs::create_dir(root.join("install")).unwrap();
    for name in ["room.yaml", "room.pgm"] {
        let [file, link] = ["maps", "install"].map(|folder| root.join(folder).join(name));
        std::os::unix::fs::symlink(file, link).unwrap();
    }
    let loaded = wayfold_formats::open(root.join("install/room.yaml"), &LoadOptions::default());
    assert_eq!(loaded.unwrap().map.to_bytes(), expected);
}
