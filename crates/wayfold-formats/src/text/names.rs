//! Text whose names matter, such as the ids of nodes, and that may be in a legacy code page.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::unmarked;
use crate::error::Fault;

/// The code page is guessed from this many lines that are not ASCII.
const SAMPLE_LINES: usize = 2000;

/// The text in `bytes`, of which `plain` is the [usual reading](super::decode_text). A guess at a code
/// page gets a note, and a mixture of encodings is refused, since it would split or merge names.
pub(crate) fn decode_names<'a>(
    bytes: &'a [u8],
    plain: &'a str,
    notes: &mut Vec<String>,
) -> Result<Cow<'a, str>, Fault> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    if marked.unwrap_or_else(|| unmarked(bytes)) != UTF_8 || str::from_utf8(bytes).is_ok() {
        return Ok(plain.into());
    }
    let lines = (1..).zip(bytes.split(|&byte| byte == b'\n'));
    let telling = lines.filter(|(_, line)| !line.is_ascii());
    let (mut fitting, mut others) = (0, Vec::new());
    for (number, line) in telling {
        match str::from_utf8(line) {
            Ok(_) => fitting += 1,
            Err(_) if others.len() == SAMPLE_LINES => break,
            Err(_) => others.push((number, line)),
        }
    }
    // A few lines of a code page pass for UTF-8 by chance.
    if marked.is_some() || fitting >= others.len() {
        let cause = "this line is not in UTF-8, as the rest is; save the whole file as UTF-8";
        return Err(Fault::at(others.first().map_or(1, |line| line.0), cause));
    }
    let encoding = declared(plain).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for (_, line) in others {
            detector.feed(line, false);
            detector.feed(b"\n", false);
        }
        let guess = detector.guess(None, Utf8Detection::Deny);
        let name = guess.name();
        notes.push(format!(
            "the text is not UTF-8, so it was read as {name}; if names look wrong, save it as UTF-8"
        ));
        guess
    });
    Ok(encoding.decode_without_bom_handling(bytes).0)
}

/// The code page that an XML declaration names.
fn declared(text: &str) -> Option<&'static Encoding> {
    let (declaration, _) = text.strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.as_bytes()).filter(|it| it.output_encoding() != UTF_8)
}
