//! Titles, sizes and file formats.

use std::path::Path;

use wayfold::Searcher;
use wayfold_picture::{ImageFormat, MAX_SIZE, MIN_SIZE, draw};

use crate::reading::{Picture, options};
use crate::scenes::{query, two_islands, two_storeys};

fn titled(title: &str) -> Picture {
    Picture::new(&two_islands(), None, &options(|options| options.title = title.to_owned()))
}

#[test]
fn markup_in_a_title_stays_text() {
    let title = "</text><b id='x'>R&D \"one\" ]]> &amp;";
    assert_eq!(titled(title).texts[0], title);
}

#[test]
fn control_characters_and_missing_glyphs_are_harmless() {
    assert_eq!(
        titled("a\0b\r\n\x1bc\u{202e}\u{ffff}地图\u{10ffff}").texts[0],
        "a b c 地图\u{10ffff}"
    );
}

#[test]
fn a_long_title_loses_its_middle_and_stays_on_the_page() {
    for filler in ["W", "\u{301}", "a ("] {
        let picture = titled(&format!("levels/{}/ground.obj", filler.repeat(100_000)));
        let title = &picture.texts[0];
        assert!(
            title.starts_with("levels/") && title.ends_with("/ground.obj") && title.contains('…')
        );
        let margin = (0..80).map(|y| picture.pixels.pixel(picture.pixels.width() - 20, y).unwrap());
        assert!(margin.into_iter().all(|pixel| pixel.red() == 255));
    }
}

#[test]
fn the_longer_side_has_the_size_asked_for_and_every_pixel_is_opaque() {
    for size in [MIN_SIZE, 777] {
        let options = options(|options| options.size = Some(size));
        let Picture { pixels, svg, .. } = Picture::new(&two_storeys(), None, &options);
        assert_eq!(pixels.width().max(pixels.height()), size);
        assert!(svg.contains(&format!(
            "width=\"{}\" height=\"{}\"",
            pixels.width(),
            pixels.height()
        )));
        assert!(pixels.pixels().iter().all(|pixel| pixel.alpha() == 255));
    }
}

#[test]
fn sizes_out_of_range_and_floors_that_are_no_number_are_refused() {
    let refusal =
        |options| draw(&two_islands(), None, &options, ImageFormat::Png).unwrap_err().to_string();
    for size in [0, MIN_SIZE - 1, MAX_SIZE + 1, u32::MAX] {
        assert!(refusal(options(|options| options.size = Some(size))).contains("from 256 to 8192"));
    }
    assert!(
        refusal(options(|options| options.floor = Some(f64::NAN))).contains("must be a height")
    );
}

#[test]
fn the_format_is_told_from_the_extension_in_either_case() {
    let format = |name| ImageFormat::from_path(Path::new(name)).map_err(|error| error.to_string());
    assert_eq!(format("out/Map.PNG"), Ok(ImageFormat::Png));
    assert_eq!(format("a.png.svg"), Ok(ImageFormat::Svg));
    assert_eq!(
        format("map.jpg").unwrap_err(),
        "map.jpg: a picture's name must end in .png or .svg"
    );
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    for format in [ImageFormat::Png, ImageFormat::Svg] {
        let [first, second] = [two_storeys(), two_storeys()].map(|world| {
            let query = query([1.0, 0.0, 7.0], [8.0, 4.0, 1.0]);
            let route = Searcher::new().find_path(&world, &query).unwrap();
            draw(&world, Some((&query, &route)), &options(|_| {}), format).unwrap()
        });
        assert!(first == second);
    }
}
