//! The pixels of a PGM file: binary (`P5`) or text (`P2`), with any value for white.

use std::cmp::Ordering;

use encoding_rs::Encoding;

use super::{Pixel, sample};
use crate::error::{Fault, quoted};
use crate::read::grid::check_size;
use crate::text::decode_text;

/// Whether `bytes` start with a PGM header. The mark alone could be a node's name in a table.
pub(crate) fn is_telling(bytes: &[u8]) -> bool {
    let mut words = Words(bytes);
    matches!(words.next(), Some(b"P2" | b"P5")) && words.take(3).all(|word| whole(word).is_some())
}

pub(super) fn pixels<T>(
    bytes: &[u8],
    mut judge: impl FnMut(Pixel) -> T,
) -> Result<(usize, Vec<T>), Fault> {
    let is_binary = bytes.starts_with(b"P5");
    // Its comments may be in any encoding, so only a byte order mark makes it text to decode.
    let text = Encoding::for_bom(bytes).map(|_| decode_text(bytes, None)).transpose()?;
    let mut words = Words(text.as_ref().map_or(bytes, |text| text.as_bytes()));
    let (width, count, white) = header(&mut words)?;
    let mut judged = Vec::new();
    let mut add = |light: u64| {
        if light > white.into() {
            let (row, column) = (judged.len() / width + 1, judged.len() % width + 1);
            let cause = format!("row {row}, column {column} is {light}, but white is {white}");
            return Err(Fault::new(cause));
        }
        judged.push(judge(Pixel { channels: [light as u32; 3], white, opacity: 1.0 }));
        Ok(())
    };
    if is_binary {
        let size = if white > 0xff { 2 } else { 1 };
        let mut samples = raster(words.0, count * size).chunks_exact(size).take(count);
        samples.try_for_each(|bytes| add(sample(bytes).into()))?;
    } else {
        words.try_for_each(|word| add(number(word, "a pixel")?))?;
    }
    let cause = match judged.len().cmp(&count) {
        Ordering::Equal => return Ok((width, judged)),
        Ordering::Less => format!("is cut short: it has {} of its {count} pixels", judged.len()),
        Ordering::Greater => format!("has more pixels than the {count} in its header"),
    };
    Err(Fault::new(format!("the PGM file {cause}")))
}

/// The width, the number of pixels and the value of white.
fn header(words: &mut Words) -> Result<(usize, usize, u32), Fault> {
    if !matches!(words.next(), Some(b"P2" | b"P5")) {
        return Err(Fault::new("this is neither a PNG nor a greyscale PGM image; save it as one"));
    }
    let mut next =
        |what| number(words.next().ok_or_else(|| Fault::new("the PGM header is cut short"))?, what);
    let (width, height, white) =
        (next("the width")?, next("the height")?, next("a value for white")?);
    check_size(width, height)?;
    if !(1..=0xffff).contains(&white) {
        return Err(Fault::new(format!(
            "the value for white is {white}, but must be from 1 to 65535"
        )));
    }
    Ok((width as usize, (width * height) as usize, white as u32))
}

/// The `length` bytes of pixels in what follows the header's last number.
fn raster(rest: &[u8], length: usize) -> &[u8] {
    // One character ends the header, but programs on Windows write two.
    let pixels = rest.strip_prefix(b"\r\n").filter(|pixels| pixels.len() >= length);
    pixels.or(rest.get(1..)).unwrap_or_default()
}

fn whole(word: &[u8]) -> Option<u64> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn number(word: &[u8], what: &str) -> Result<u64, Fault> {
    whole(word).ok_or_else(|| {
        Fault::new(format!("expected {what}, but found {}", quoted(&String::from_utf8_lossy(word))))
    })
}

/// The words in these bytes, without comments.
struct Words<'a>(&'a [u8]);

impl<'a> Words<'a> {
    fn take_until(&mut self, is_end: impl Fn(&u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.iter().position(is_end).unwrap_or(self.0.len()));
        taken
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        // DOS tools end a text file with Ctrl-Z.
        let is_space = |byte: &u8| byte.is_ascii_whitespace() || *byte == 0x1a;
        self.take_until(|byte| !is_space(byte));
        while *self.0.first()? == b'#' {
            self.take_until(|byte| matches!(byte, b'\n' | b'\r'));
            self.take_until(|byte| !is_space(byte));
        }
        Some(self.take_until(|byte| is_space(byte) || *byte == b'#'))
    }
}
