//! The error for a request that cannot be answered.

use std::fmt;

use wayfold::{Digest, ErrorCode};

/// A bad request. It converts into an `invalid` [`Answer`](crate::Answer).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    message: String,
}

impl Error {
    pub(crate) fn json(message: impl Into<String>) -> Self {
        Self { code: ErrorCode::InvalidJson, message: message.into() }
    }

    pub(crate) fn digest_mismatch(expected: Digest, found: Digest) -> Self {
        let message = format!("the request is for the world {expected}, but this one is {found}");
        Self { code: ErrorCode::DigestMismatch, message }
    }

    pub(crate) fn no_audit() -> Self {
        let need = "the request needs a digest, a list, a route's measures or a distance field";
        Self::new(ErrorCode::LeftOut, format!("{need}, and this build has no feature `audit`"))
    }

    pub(crate) fn read_only() -> Self {
        Self {
            code: ErrorCode::ReadOnly,
            message: "this world takes questions, but no edits".to_owned(),
        }
    }

    pub(crate) fn no_crowd() -> Self {
        Self {
            code: ErrorCode::NoCrowd,
            message: "this request is for a crowd, and none is kept here".to_owned(),
        }
    }

    pub(crate) fn new(code: ErrorCode, message: impl fmt::Display) -> Self {
        Self { code, message: message.to_string() }
    }

    /// What kind of input was bad.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// This error, with a message that starts with where the request came from, such as
    /// `queries.jsonl:3`.
    #[must_use]
    pub fn at(self, origin: impl fmt::Display) -> Self {
        Self { message: format!("{origin}: {}", self.message), ..self }
    }
}

impl From<wayfold::Error> for Error {
    fn from(error: wayfold::Error) -> Self {
        Self::new(error.code(), error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
