//! Whole lines from a stream as soon as they arrive, in UTF-8 or as its byte order mark says.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, UTF_16BE, UTF_16LE};
use wayfold_api::Request;

const READ_SIZE: usize = 64 * 1024;
/// A line is cut to this length: just enough for it to be refused as too long.
const KEPT_LENGTH: usize = Request::MAX_BYTES + 1;

pub struct LineReader<R> {
    input: R,
    buffer: Vec<u8>,
    encoding: Encoding,
    /// The start of a line whose end has not arrived.
    unfinished: Vec<u8>,
    /// Whether the last byte was `\r`, which makes a `\n` the rest of the same line end.
    after_return: bool,
    /// Whether this line was too long, and has been passed on without waiting for its end.
    is_skipping: bool,
    ended: bool,
}

enum Encoding {
    Unknown,
    /// Passed on unchecked, so that a bad byte spoils only its own line.
    Utf8,
    Utf16(Decoder),
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            buffer: vec![0; READ_SIZE],
            encoding: Encoding::Unknown,
            unfinished: Vec::new(),
            after_return: false,
            is_skipping: false,
            ended: false,
        }
    }

    /// One or more lines in UTF-8, each ending in `\n`. It waits for input only while it has none.
    pub fn next_block(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut block = Vec::new();
        while block.is_empty() && !self.ended {
            let text = self.read_text()?;
            self.take_lines(&text, &mut block);
            if self.ended && !self.unfinished.is_empty() {
                self.finish_line(&mut block);
            }
        }
        Ok((!block.is_empty()).then_some(block))
    }

    fn take_lines(&mut self, mut text: &[u8], block: &mut Vec<u8>) {
        while !text.is_empty() {
            let end = memchr::memchr2(b'\n', b'\r', text);
            let piece;
            (piece, text) = text.split_at(end.map_or(text.len(), |at| at + 1));
            let content = &piece[..end.unwrap_or(piece.len())];
            let after_return = std::mem::replace(&mut self.after_return, piece.ends_with(b"\r"));
            if after_return && piece == b"\n" {
                continue;
            }
            if !self.is_skipping {
                let room = KEPT_LENGTH - self.unfinished.len();
                self.unfinished.extend(&content[..room.min(content.len())]);
                self.is_skipping = self.unfinished.len() == KEPT_LENGTH;
                if end.is_some() || self.is_skipping {
                    self.finish_line(block);
                }
            }
            self.is_skipping &= end.is_none();
        }
    }

    fn finish_line(&mut self, block: &mut Vec<u8>) {
        block.append(&mut self.unfinished);
        block.push(b'\n');
    }

    fn read_text(&mut self) -> io::Result<Vec<u8>> {
        // No request is shorter than the byte order mark of UTF-16.
        let undecided = matches!(self.encoding, Encoding::Unknown);
        let count = self.read_at_least(if undecided { 2 } else { 1 })?;
        let bytes = &self.buffer[..count];
        if undecided {
            self.encoding = match bytes {
                [0xff, 0xfe, ..] => Encoding::Utf16(UTF_16LE.new_decoder()),
                [0xfe, 0xff, ..] => Encoding::Utf16(UTF_16BE.new_decoder()),
                _ => Encoding::Utf8,
            };
        }
        let Encoding::Utf16(decoder) = &mut self.encoding else { return Ok(bytes.to_vec()) };
        let room = decoder.max_utf8_buffer_length(count).expect("a read is small");
        let mut text = String::with_capacity(room);
        // With that much room all is decoded, and a bad unit becomes U+FFFD, which JSON refuses.
        let _ = decoder.decode_to_string(bytes, &mut text, self.ended);
        Ok(text.into_bytes())
    }

    fn read_at_least(&mut self, wanted: usize) -> io::Result<usize> {
        let mut filled = 0;
        while filled < wanted && !self.ended {
            match self.input.read(&mut self.buffer[filled..]) {
                Ok(0) => self.ended = true,
                Ok(count) => filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(filled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives one byte a read, as a slow pipe might.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read_all(input: impl Read) -> Vec<u8> {
        let mut reader = LineReader::new(input);
        std::iter::from_fn(|| reader.next_block().unwrap()).flatten().collect()
    }

    #[test]
    fn lines_are_the_same_however_they_are_encoded_and_cut() {
        let text = "one\r\n\r\ntwo 𝄞\rthree\n\nfour";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [[&[0xff, 0xfe], &little[..]].concat(), [&[0xfe, 0xff], &big[..]].concat()];
        for bytes in [text.as_bytes(), &marked[0], &marked[1]] {
            let expected = "one\n\ntwo 𝄞\nthree\n\nfour\n".as_bytes();
            assert_eq!(read_all(bytes), expected);
            assert_eq!(read_all(Trickle(bytes)), expected);
        }
    }

    #[test]
    fn only_the_start_of_a_huge_line_is_kept() {
        let text = read_all(io::repeat(b'x').take(5_000_000).chain(&b"\nnext\n"[..]));
        assert_eq!(&text[KEPT_LENGTH - 1..], b"x\nnext\n");
    }

    #[test]
    fn a_line_that_never_ends_is_passed_on_at_the_limit() {
        let block = LineReader::new(io::repeat(b'x')).next_block().unwrap();
        assert_eq!(block.unwrap().len(), KEPT_LENGTH + 1);
    }
}
