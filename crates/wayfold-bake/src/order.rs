//! The lesser and the greater of two numbers, in one instruction. The standard ones take several, to
//! look out for NaN, and the loops over voxels are full of them.

#[inline(always)]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}
