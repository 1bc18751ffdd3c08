//! The names that clients may give to maps and instances.

use axum::http::StatusCode;

use crate::refusal::{Refusal, shortened};

const LONGEST_NAME: usize = 64;

pub(crate) fn check(name: &str) -> Result<(), Refusal> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    let starts_well = name.starts_with(|first: char| first.is_ascii_alphanumeric());
    if !starts_well || name.len() > LONGEST_NAME || !name.bytes().all(is_plain) {
        let rule = format!(
            "must be 1 to {LONGEST_NAME} ASCII letters, digits, dots, hyphens and underscores, \
             and start with a letter or a digit"
        );
        return Err(bad_name(name, &rule));
    }
    Ok(())
}

pub(crate) fn bad_name(name: &str, fault: &str) -> Refusal {
    let message = format!("the name {:?} {fault}", shortened(name));
    Refusal::new(StatusCode::BAD_REQUEST, "invalid_name", message)
}
