//! Bytes to text, in the encoding that the file or the caller states. Nothing is guessed.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use wayfold_bake::{NamedOption, message};

use crate::Error;
use crate::error::{Fault, quoted};

const ENCODING: NamedOption = NamedOption::new("encoding");
const EXAMPLES: &str = "such as windows-1252, gbk, shift_jis or utf-16le";

/// The encoding that the option calls `label`.
pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding, Fault> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Fault::new(message!(
            ENCODING,
            " is ",
            quoted(label),
            ", but must name an encoding, ",
            EXAMPLES
        ))
    })
}

/// The text of a map's file: by its byte order mark or XML declaration, or else in the encoding
/// that was `given`, or else in UTF-8.
pub(crate) fn decode_text<'a>(
    bytes: &'a [u8],
    given: Option<&'static Encoding>,
) -> Result<Cow<'a, str>, Fault> {
    let stated = Encoding::for_bom(bytes).or_else(|| Some((declared(bytes)?, 0)));
    let (encoding, mark) = stated.unwrap_or((given.unwrap_or(UTF_8), 0));
    decode(&bytes[mark..], encoding).map_err(|fault| match stated {
        Some(_) => fault.and(message!(
            "The file says that it is, which overrides ",
            ENCODING,
            "; save it again"
        )),
        None => fault.and(message!("Name the file's encoding with ", ENCODING, ", ", EXAMPLES)),
    })
}

/// The text of a file that is not a map, which messages call `name`: in UTF-8, unless it has a byte
/// order mark.
///
/// # Errors
/// If the bytes are not valid in that encoding.
pub fn decode_unicode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Error> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    decode(&bytes[mark..], encoding).map_err(|fault| {
        let fault =
            fault.and(message!("Save the file as UTF-8; ", ENCODING, " is for the map alone"));
        fault.coded(wayfold::ErrorCode::InvalidQuery).in_file(name)
    })
}

fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, Fault> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
        let cause = format!("this line is not valid {}", encoding.name());
        Fault::at(first_bad_line(bytes, encoding), cause)
    })
}

fn first_bad_line(mut bytes: &[u8], encoding: &'static Encoding) -> usize {
    let (mut decoder, mut text) = (encoding.new_decoder_without_bom_handling(), [0; 4096]);
    let (mut line, mut last) = (1, 0);
    loop {
        let (result, read, written) =
            decoder.decode_to_utf8_without_replacement(bytes, &mut text, true);
        for &byte in &text[..written] {
            line += usize::from(byte == b'\r' || (byte == b'\n' && last != b'\r'));
            last = byte;
        }
        if result != DecoderResult::OutputFull {
            return line;
        }
        bytes = &bytes[read..];
    }
}

/// The code page that an XML declaration names. UTF-8 is the default anyway, and a declaration
/// that can be read as bytes is not in UTF-16, whatever it says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(&rest[..memchr::memchr(b'>', rest)?]).ok()?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|it| it.output_encoding() != UTF_8)
}
