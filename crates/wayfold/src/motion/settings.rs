//! The check that every numeric setting of motion gets.

use crate::{Error, limits};

/// Refuses a named setting that is negative, too large or not a number.
pub(super) fn check_settings(settings: &[(&str, f64)]) -> Result<(), Error> {
    let fault = settings.iter().find_map(|&(name, value)| limits::distance_fault(name, value));
    fault.map_or(Ok(()), |fault| Err(Error::query(fault)))
}
