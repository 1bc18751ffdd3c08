//! Little-endian values from a slice that may end too soon.

use wayfold::Point;

use crate::error::Fault;

pub(super) struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.0
    }

    pub(super) fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let left = self.0.len();
        self.0.split_off(..count).ok_or_else(|| {
            Fault::new(format!("the file is cut short: {count} bytes should follow, but {left} do"))
        })
    }

    /// The next `N` values that `read` reads.
    pub(super) fn many<T: Copy + Default, const N: usize>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<[T; N], Fault> {
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = read(self)?;
        }
        Ok(values)
    }

    /// The next `count` values that `read` reads.
    pub(super) fn list<T>(
        &mut self,
        count: u32,
        read: impl Fn(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        (0..count).map(|_| read(self)).collect()
    }

    pub(super) fn u8(&mut self) -> Result<u8, Fault> {
        Ok(self.take(1)?[0])
    }

    pub(super) fn u16(&mut self) -> Result<u16, Fault> {
        self.many(Self::u8).map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self) -> Result<u32, Fault> {
        self.many(Self::u8).map(u32::from_le_bytes)
    }

    pub(super) fn f32(&mut self) -> Result<f32, Fault> {
        self.u32().map(f32::from_bits)
    }

    pub(super) fn point(&mut self) -> Result<Point, Fault> {
        Ok(self.many(Self::f32)?.map(f64::from))
    }
}
