//! The embedded font, and making any text fit to be set in it.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

/// More than fit on any line. Marks that have no width would otherwise never be cut.
const MAX_LINE_CHARACTERS: usize = 400;

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| Face::parse(bytes, 0).expect("the embedded font is valid"))
});

/// DejaVu Sans at a size in page units.
#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub(crate) size: f64,
    pub(crate) bold: bool,
}

impl Font {
    pub(crate) const fn regular(size: f64) -> Self {
        Self { size, bold: false }
    }

    pub(crate) const fn bold(size: f64) -> Self {
        Self { size, bold: true }
    }

    pub(crate) fn face(self) -> &'static Face<'static> {
        &FACES[usize::from(self.bold)]
    }

    /// Page units to a unit of the font's outlines.
    pub(crate) fn scale(self) -> f64 {
        self.size / f64::from(self.face().units_per_em())
    }

    /// How far the baseline is below the middle of a line.
    pub(crate) fn drop(self) -> f64 {
        self.size * 0.35
    }

    /// The glyph for `character`, and its width. One that the font lacks is an empty box, a full
    /// em wide: an SVG viewer may have the character, and those of Chinese and Japanese take that.
    pub(crate) fn glyph(self, character: char) -> (GlyphId, f64) {
        let glyph = self.face().glyph_index(character);
        let advance = glyph.and_then(|glyph| self.face().glyph_hor_advance(glyph));
        let width = advance.map_or(self.size, |advance| f64::from(advance) * self.scale());
        (glyph.unwrap_or_default(), width)
    }

    pub(crate) fn width(self, text: &str) -> f64 {
        text.chars().map(|character| self.glyph(character).1).sum()
    }

    /// `text` as one harmless line within `width`. A long one loses its middle, since the end of a
    /// file's name says as much as its start.
    pub(crate) fn fit(self, text: &str, width: f64) -> String {
        let spaced = text.replace(is_unprintable, " ");
        let line = spaced.split_whitespace().collect::<Vec<_>>().join(" ");
        if line.chars().count() <= MAX_LINE_CHARACTERS && self.width(&line) <= width {
            return line;
        }
        let half = (width - self.width("…")) / 2.0;
        let start = self.take(line.chars(), half);
        let end = self.take(line.chars().rev(), half);
        start.into_iter().chain(['…']).chain(end.into_iter().rev()).collect()
    }

    /// `text` broken between words into lines within `width`. A point in brackets stays whole.
    pub(crate) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut depth = 0;
        let words = text.split(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ' ' && depth == 0
        });
        let mut lines: Vec<String> = Vec::new();
        for word in words {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word]);
                }
                _ => lines.push(self.fit(word, width)),
            }
        }
        lines
    }

    fn take(self, characters: impl Iterator<Item = char>, mut room: f64) -> Vec<char> {
        let fitting = characters.take(MAX_LINE_CHARACTERS / 2).take_while(|character| {
            room -= self.glyph(*character).1;
            room >= 0.0
        });
        fitting.collect()
    }
}

/// Control characters, those that reorder their neighbours, and those that XML forbids.
fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_word_and_never_splits_a_point() {
        let font = Font::regular(10.0);
        let text = "they come closest between (1.5, 0, 22) and (3, 0, 22)";
        let lines = font.wrap(text, 90.0);
        assert_eq!(lines.join(" "), text);
        assert!(lines.iter().all(|line| font.width(line) <= 90.0));
        assert!(lines.iter().all(|line| line.contains('(') == line.contains(')')));
    }
}
