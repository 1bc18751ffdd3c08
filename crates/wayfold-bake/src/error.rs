//! Why a level could not be baked.

use std::fmt;

use wayfold::ErrorCode;

use crate::Message;

/// Why a level could not be baked. Its `Display` says what was found and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: ErrorCode,
    message: Message,
    /// Whether the input was sound, and no floor was left of it.
    pub(crate) is_empty: bool,
}

impl Error {
    pub(crate) fn invalid(message: impl Into<Message>) -> Self {
        Self { code: ErrorCode::InvalidMap, message: message.into(), is_empty: false }
    }

    pub(crate) fn too_large(message: impl Into<Message>) -> Self {
        Self { code: ErrorCode::TooLarge, ..Self::invalid(message) }
    }

    pub(crate) fn nothing_walkable() -> Self {
        Self { is_empty: true, ..Self::invalid("nothing is walkable") }
    }

    pub(crate) fn and(mut self, more: Message) -> Self {
        self.message = self.message.then("; ").then(more);
        self
    }

    pub(crate) fn of_piece(mut self, id: &str) -> Self {
        self.message = Message::from(format!("in the piece {id:?}, ")).then(self.message);
        self
    }

    /// What kind of input was bad.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// What it displays, for a front end that has its own names for the options.
    pub fn message(&self) -> Message {
        self.message.clone()
    }
}

impl From<wayfold::Error> for Error {
    fn from(error: wayfold::Error) -> Self {
        Self { code: error.code(), ..Self::invalid(error.to_string()) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}
