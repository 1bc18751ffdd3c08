//! Turns a caller's pointers into references, refusing those that are plainly bad.
//!
//! # Safety
//! For each function here, a pointer that is not null must be valid for the stated count of items
//! until the exported call returns, and an output must overlap no other argument.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::slice;

use crate::error::{Failure, WayfoldError};

#[inline]
pub(crate) unsafe fn input<'a, T>(
    name: &str,
    start: *const T,
    count: usize,
) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    check(name, start, count)?;
    // SAFETY: it is aligned, not null and not too long, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(start, count) })
}

#[inline]
pub(crate) unsafe fn outputs<'a, T>(
    name: &str,
    start: *mut T,
    count: usize,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(name, start, count)?;
    // SAFETY: as in `input`, and the items need not be initialised.
    Ok(unsafe { slice::from_raw_parts_mut(start.cast(), count) })
}

/// It is cleared first, so that a call that fails leaves no rubbish there.
#[inline]
pub(crate) unsafe fn output<'a, T: Default>(name: &str, at: *mut T) -> Result<&'a mut T, Failure> {
    // SAFETY: the contract is the same.
    Ok(unsafe { outputs(name, at, 1) }?[0].write(T::default()))
}

pub(crate) unsafe fn text<'a>(name: &str, start: *const c_char) -> Result<&'a str, Failure> {
    check(name, start, 1)?;
    // SAFETY: it is not null, and the caller vouches that it ends in a NUL.
    let text = unsafe { CStr::from_ptr(start) }.to_str();
    text.map_err(|_| Failure::new(WayfoldError::InvalidRequest, format!("`{name}` is not UTF-8")))
}

/// Where a call puts a text and its length.
pub(crate) struct TextOutput<'a> {
    buffer: &'a mut [MaybeUninit<u8>],
    length: &'a mut usize,
}

impl TextOutput<'_> {
    pub(crate) unsafe fn new(
        text: *mut c_char,
        capacity: usize,
        length: *mut usize,
    ) -> Result<Self, Failure> {
        // SAFETY: the contract is the same.
        let (length, buffer) =
            unsafe { (output("length", length)?, outputs("text", text.cast(), capacity)?) };
        if let Some(first) = buffer.first_mut() {
            first.write(0);
        }
        Ok(Self { buffer, length })
    }

    pub(crate) fn write(self, text: &str) -> Result<(), Failure> {
        *self.length = text.len();
        let room = room("bytes", self.buffer, text.len() + 1)?;
        room[..text.len()].write_copy_of_slice(text.as_bytes());
        room[text.len()].write(0);
        Ok(())
    }
}

/// The first `count` places of `buffer`, which holds `what`.
#[inline]
pub(crate) fn room<'a, T>(
    what: &str,
    buffer: &'a mut [T],
    count: usize,
) -> Result<&'a mut [T], Failure> {
    let capacity = buffer.len();
    buffer.get_mut(..count).ok_or_else(|| {
        let message = format!("the buffer has room for {capacity} {what}, but needs {count}");
        Failure::new(WayfoldError::ShortBuffer, message)
    })
}

#[inline]
fn check<T>(name: &str, start: *const T, count: usize) -> Result<(), Failure> {
    let (code, fault) = if start.is_null() {
        (WayfoldError::InvalidPointer, "is null")
    } else if !start.is_aligned() {
        (WayfoldError::InvalidPointer, "is misaligned")
    } else if count > isize::MAX as usize / size_of::<T>() {
        (WayfoldError::TooLarge, "is longer than memory; its count may be a negative number")
    } else {
        return Ok(());
    };
    Err(Failure::new(code, format_args!("`{name}` {fault}")))
}
