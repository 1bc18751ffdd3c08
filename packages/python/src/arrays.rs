//! Rows of numbers, to and from NumPy. The Python side has checked their shapes.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use wayfold::Point;

pub(crate) type Rows<'py, T = f64> = Bound<'py, PyArray2<T>>;

/// Stands for a point that there is none of.
pub(crate) const NOWHERE: Point = [f64::NAN; 3];

/// A copy, so that other threads may change the array while the interpreter is released.
pub(crate) fn read_rows<T: Element + Copy, const N: usize>(
    array: &PyReadonlyArray2<'_, T>,
) -> Vec<[T; N]> {
    array.as_array().outer_iter().map(|row| std::array::from_fn(|at| row[at])).collect()
}

/// Empty for `None`.
pub(crate) fn read_list<T: Element + Copy>(array: Option<PyReadonlyArray1<'_, T>>) -> Vec<T> {
    array.map_or_else(Vec::new, |array| array.as_array().to_vec())
}

pub(crate) fn rows<T: Element, const N: usize>(py: Python<'_>, rows: Vec<[T; N]>) -> Rows<'_, T> {
    let array = Array2::from_shape_vec([rows.len(), N], rows.into_flattened());
    array.expect("each row is as long").into_pyarray(py)
}

/// As in JSON, zero is never negative.
pub(crate) fn points(py: Python<'_>, points: impl IntoIterator<Item = Point>) -> Rows<'_> {
    rows(py, points.into_iter().map(|point| point.map(|it| it + 0.0)).collect())
}
