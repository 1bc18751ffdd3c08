//! Little-endian numbers and lists, to and from bytes.

use crate::limits::MAX_COORDINATE;
use crate::{Error, ErrorCode};

/// The format version that is written.
pub(crate) const VERSION: u32 = 3;

pub(crate) struct Writer {
    bytes: Vec<u8>,
}

impl Writer {
    pub(crate) fn starting_with(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec() }
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }

    pub(crate) fn u8(&mut self, value: u8) {
        self.bytes.push(value);
    }

    pub(crate) fn u32s<const N: usize>(&mut self, values: [u32; N]) {
        self.bytes.extend_from_slice(values.map(u32::to_le_bytes).as_flattened());
    }

    pub(crate) fn u64(&mut self, value: u64) {
        self.bytes.extend(value.to_le_bytes());
    }

    /// Negative zero is written as zero.
    pub(crate) fn f64s<const N: usize>(&mut self, values: [f64; N]) {
        values.into_iter().for_each(|value| self.u64((value + 0.0).to_bits()));
    }

    /// Seven bits a byte from the lowest, which is the sign. All bytes but the last have their top bit set.
    pub(crate) fn varying(&mut self, value: i64) {
        let mut bits = (value << 1 ^ value >> 63) as u64;
        while bits >= 0x80 {
            self.u8(bits as u8 | 0x80);
            bits >>= 7;
        }
        self.u8(bits as u8);
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.list(text.bytes(), Self::u8);
    }

    /// A 32-bit count, then each item.
    pub(crate) fn list<I>(&mut self, items: I, mut write: impl FnMut(&mut Self, I::Item))
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let items = items.into_iter();
        self.u32s([items.len() as u32]);
        items.for_each(|item| write(self, item));
    }
}

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// The format version of the file. What a later version added is read only from such a file.
    pub(crate) version: u32,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, version: VERSION }
    }

    /// Whether these `bytes` come next. If so, it moves past them.
    pub(crate) fn skips(&mut self, bytes: &[u8]) -> bool {
        self.rest.strip_prefix(bytes).map(|rest| self.rest = rest).is_some()
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        if self.rest.is_empty() { Ok(()) } else { Err(Error::damaged("it goes on past its map")) }
    }

    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(cut_short)?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub(crate) fn u8(&mut self) -> Result<u8, Error> {
        self.take().map(u8::from_le_bytes)
    }

    #[inline]
    pub(crate) fn u32s<const N: usize>(&mut self) -> Result<[u32; N], Error> {
        self.array(|input| input.take().map(u32::from_le_bytes))
    }

    #[inline]
    pub(crate) fn u64(&mut self) -> Result<u64, Error> {
        self.take().map(u64::from_le_bytes)
    }

    pub(crate) fn varying(&mut self) -> Result<i64, Error> {
        let mut bits = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.u8()?;
            bits |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok((bits >> 1) as i64 ^ -((bits & 1) as i64));
            }
        }
        Err(Error::damaged("a number is out of range"))
    }

    pub(crate) fn text(&mut self) -> Result<String, Error> {
        String::from_utf8(self.list(1, Self::u8)?)
            .map_err(|_| Error::damaged("a name is not UTF-8"))
    }

    /// Numbers that are finite.
    pub(crate) fn f64s<const N: usize>(&mut self) -> Result<[f64; N], Error> {
        self.f64s_within(f64::MAX)
    }

    /// Numbers that are within the limit on coordinates.
    pub(crate) fn coordinates<const N: usize>(&mut self) -> Result<[f64; N], Error> {
        self.f64s_within(MAX_COORDINATE)
    }

    fn f64s_within<const N: usize>(&mut self, limit: f64) -> Result<[f64; N], Error> {
        self.array(|input| {
            let value = f64::from_bits(input.u64()?);
            if value.abs() <= limit {
                Ok(value)
            } else {
                Err(Error::damaged("a number is out of range"))
            }
        })
    }

    #[inline]
    pub(crate) fn array<T: Copy + Default, const N: usize>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<[T; N], Error> {
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = read(self)?;
        }
        Ok(values)
    }

    /// A list whose items take at least `item_bytes` each. A count that the file has no room for
    /// is refused before anything is allocated.
    #[inline]
    pub(crate) fn list<T>(
        &mut self,
        item_bytes: usize,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let [count] = self.u32s()?.map(|count| count as usize);
        if count > self.rest.len() / item_bytes {
            return Err(cut_short());
        }
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }
}

#[cold]
fn cut_short() -> Error {
    Error::damaged("it is cut short")
}

/// The error for a file that has something that this release does not know.
pub(crate) fn newer(what: std::fmt::Arguments) -> Error {
    let message = format!("the file {what}, which this release cannot read; use a newer Wayfold");
    Error::new(ErrorCode::NewerFile, message)
}
