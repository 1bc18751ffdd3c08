//! The pixels of a PNG file, of any colour type and bit depth.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, DecodingError, Transformations};

use super::{Pixel, sample};
use crate::error::Fault;
use crate::read::grid::check_size;

/// Deflate cannot pack more bytes than this into one.
const BEST_COMPRESSION: usize = 1032;

const CUT_SHORT: &str = "the PNG file is cut short";

pub(super) fn pixels<T>(
    bytes: &[u8],
    mut judge: impl FnMut(Pixel) -> T,
) -> Result<(usize, Vec<T>), Fault> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(fault)?;
    check_size(header.width.into(), header.height.into())?;
    if header.raw_bytes() / BEST_COMPRESSION > bytes.len() {
        return Err(Fault::new(CUT_SHORT));
    }
    let (width, is_interlaced) = (header.width as usize, header.interlaced);
    let mut reader = decoder.read_info().map_err(fault)?;
    let (colour, depth) = reader.output_color_type();
    let mut judged = Vec::new();
    let mut add = |data: &[u8]| judged.extend(unpack(data, colour, depth).map(&mut judge));
    if is_interlaced {
        let size = reader.output_buffer_size();
        let mut data = vec![0; size.ok_or(DecodingError::LimitsExceeded).map_err(fault)?];
        reader.next_frame(&mut data).map_err(fault)?;
        add(&data);
    } else {
        while let Some(row) = reader.next_row().map_err(fault)? {
            add(row.data());
        }
    }
    reader.finish().map_err(fault)?;
    Ok((width, judged))
}

fn unpack(data: &[u8], colour: ColorType, depth: BitDepth) -> impl Iterator<Item = Pixel> {
    let (size, full) = if depth == BitDepth::Sixteen { (2, 0xffff) } else { (1, 0xff) };
    let colours = if colour.samples() < 3 { 1 } else { 3 };
    data.chunks_exact(size * colour.samples()).map(move |pixel| {
        let (shade, alpha) = pixel.split_at(size * colours);
        Pixel {
            channels: [0, 1, 2].map(|at| sample(&shade[at % colours * size..][..size])),
            white: full,
            opacity: if alpha.is_empty() {
                1.0
            } else {
                f64::from(sample(alpha)) / f64::from(full)
            },
        }
    })
}

fn fault(error: DecodingError) -> Fault {
    match error {
        // The file is in memory, so only its end can stop the reading.
        DecodingError::IoError(_) => Fault::new(CUT_SHORT),
        _ => Fault::new(format!("the PNG file is damaged: {}", error.to_string().escape_debug())),
    }
}
