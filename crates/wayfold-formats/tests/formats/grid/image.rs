//! Floor plans as PNG and PGM.

use png::{BitDepth, ColorType, Encoder};

use super::*;

/// The room's pixels, from the top left.
fn paint<T: Copy>(dark: T, light: T) -> impl Iterator<Item = T> {
    ROOM.chars().filter(|&mark| mark != '/').map(move |mark| if mark == '#' { dark } else { light })
}

pub fn pgm(dark: u8, light: u8) -> Vec<u8> {
    b"P5\n# CREATOR: a test\n4 3\n255\n".iter().copied().chain(paint(dark, light)).collect()
}

/// The room, with the given samples for a pixel of each kind.
pub fn png(
    colour: ColorType,
    depth: u8,
    dark: &[u16],
    light: &[u16],
    prepare: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let bits_of = |&sample: &u16| (0..depth).rev().map(move |bit| (sample >> bit & 1) as u8);
    let bits = Vec::from_iter(paint(dark, light).flatten().flat_map(bits_of));
    let pack = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum();
    let data = Vec::from_iter(bits.chunks(bits.len() / 3).flat_map(|row| row.chunks(8).map(pack)));
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 4, 3);
    encoder.set_color(colour);
    encoder.set_depth(BitDepth::from_u8(depth).unwrap());
    prepare(&mut encoder);
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

/// A grey PNG with any header, whose `data` is already filtered.
fn raw_png(size: u32, is_interlaced: bool, data: &[u8]) -> Vec<u8> {
    let mut info = png::Info::with_size(size, size);
    info.interlaced = is_interlaced;
    let (low, high) = data.iter().fold((1_u32, 0), |(low, high), &byte| {
        (low + u32::from(byte), high + low + u32::from(byte))
    });
    let length = data.len() as u8;
    let stored_block = [0x78, 1, 1, length, 0, !length, 0xff];
    let stream = [&stored_block, data, &(high << 16 | low).to_be_bytes()].concat();
    let mut file = Vec::new();
    let encoder = Encoder::with_info(&mut file, info).unwrap();
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &stream).unwrap();
    file
}

#[test]
fn dark_is_blocked_in_every_colour_type_and_depth() {
    for depth in [1, 2, 4, 8, 16] {
        let white = u16::MAX >> (16 - depth);
        let (dark, light) = (white / 2, white / 2 + 1);
        assert_room(png(ColorType::Grayscale, depth, &[dark], &[light], |_| {}));
        if depth <= 8 {
            let palette = |encoder: &mut Encoder<&mut Vec<u8>>| {
                encoder.set_palette(&[255, 255, 0, 0, 0, 200])
            };
            assert_room(png(ColorType::Indexed, depth, &[1], &[0], palette));
        }
        if depth >= 8 {
            assert_room(png(ColorType::Rgb, depth, &[white, 0, 0], &[light; 3], |_| {}));
            assert_room(png(ColorType::Rgba, depth, &[0, 0, 0, white], &[white; 4], |_| {}));
        }
    }
}

#[test]
fn an_interlaced_picture_is_put_back_in_order() {
    let passes = [0, 255, 0, 0, 0, 255, 255];
    assert_eq!(drawing(&read(raw_png(2, true, &passes)).map), ".#/..");
}

#[test]
fn transparent_pixels_are_paper_whatever_their_colour() {
    assert_room(png(ColorType::GrayscaleAlpha, 8, &[0, 200], &[0, 50], |_| {}));
    assert_room(png(ColorType::Indexed, 8, &[1], &[0], |encoder| {
        encoder.set_palette(&[0; 6]);
        encoder.set_trns(&[0]);
    }));
    let white_on_nothing = png(ColorType::GrayscaleAlpha, 8, &[255, 255], &[0, 0], |_| {});
    assert_noted(&read(white_on_nothing), "nothing is blocked");
}

#[test]
fn the_default_scale_is_noted() {
    assert_noted(&read(pgm(0, 255)), "`cell_size` sets the scale");
    let scaled = load_with(pgm(0, 255), &options(|options| options.cell_size = Some(0.1)));
    assert_centre(&scaled.map, [3, 0], [0.35, 0.0, 0.05]);
    assert_eq!(scaled.notes, []);
}

#[test]
fn pgm_may_be_text_or_binary_with_any_white() {
    let text = "P2 # plain\n4 3 15\n15 8 7 15\n0 15 15 15 # a wall\n15 15 15 15\n";
    assert_room(text);
    assert_room(utf16(&format!("\u{feff}{text}"), u16::to_le_bytes));
    assert_room([b"P2 # B\xfcro\n", &text.as_bytes()[11..]].concat());
    let wide = paint(499_u16, 501).flat_map(u16::to_be_bytes);
    assert_room(Vec::from_iter(b"P5 4 3 1000 ".iter().copied().chain(wide)));
    // The dark pixels are line feeds, and the light ones are what starts a comment.
    assert_room(Vec::from_iter(b"P5\r\n4 3\r\n40\r\n".iter().copied().chain(paint(b'\n', b'#'))));
}

#[test]
fn a_picture_that_belies_its_header_is_refused() {
    assert_refused(raw_png(70_000, false, &[0]), "past the limit of 65536 cells a side");
    assert_refused(raw_png(16_000, true, &[0]), "cut short");
    assert_refused("P5 60000 60000 255 x", "past the limit of 268435456 cells");
    assert_refused("P5 16000 16000 255 x", "cut short: it has 1 of its 256000000 pixels");
    assert_refused("P2 1 1 9 0 0", "more pixels than the 1 in its header");
    assert_refused("P2 2 1 9 0 10", "row 1, column 2 is 10, but white is 9");
    assert_refused("P2 1 1 0 0", "the value for white is 0");
}

#[test]
fn the_unknown_space_of_a_robots_map_is_blocked_without_its_yaml_file() {
    let robots = read("P2 5 1 255  254 205 0 254 255");
    assert_eq!(drawing(&robots.map), ".##..");
    assert_noted(&robots, "the shades of a ROS map");
    assert_eq!(drawing(&read("P2 5 1 255  255 205 0 254 255").map), "..#..");
}
