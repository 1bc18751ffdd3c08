//! Errors that name the file, the place and the cause.

use std::fmt;

use wayfold::ErrorCode;
use wayfold_bake::{Message, NamedOption, message};

/// A file that cannot be read or written. It displays as `file:line: cause`, or `file: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: String,
    fault: Fault,
}

impl Error {
    /// What kind of input was bad.
    pub fn code(&self) -> ErrorCode {
        self.fault.code
    }

    /// What it displays, for a front end that has its own names for the options.
    pub fn message(&self) -> Message {
        let line = self.fault.line.map(|line| format!(":{line}")).unwrap_or_default();
        message!(format!("{}{line}: ", self.file), self.fault.cause.clone())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// An [`Error`] that does not yet know its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    code: ErrorCode,
    line: Option<usize>,
    cause: Message,
}

impl Fault {
    pub(crate) fn new(cause: impl Into<Message>) -> Self {
        Self { code: ErrorCode::InvalidMap, line: None, cause: cause.into() }
    }

    pub(crate) fn at(line: usize, cause: impl Into<Message>) -> Self {
        Self::new(cause).on_line(line)
    }

    pub(crate) fn too_large(cause: impl Into<Message>) -> Self {
        Self::new(cause).coded(ErrorCode::TooLarge)
    }

    pub(crate) fn of_access(cause: impl Into<Message>) -> Self {
        Self::new(cause).coded(ErrorCode::FileAccess)
    }

    /// An option that the file cannot honour.
    pub(crate) fn inapplicable(option: NamedOption, reason: impl Into<Message>) -> Self {
        Self::new(message!(option, " does not apply: ", reason))
    }

    pub(crate) fn coded(self, code: ErrorCode) -> Self {
        Self { code, ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// For a parser that adds the place itself, to a cause that names no option.
    pub(crate) fn into_cause(self) -> String {
        self.cause.to_string()
    }

    /// Names the place, in a file that has no lines.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { cause: message!(format!("{place}: "), self.cause), ..self }
    }

    /// Adds what else the reader should know.
    pub(crate) fn and(self, remark: impl Into<Message>) -> Self {
        Self { cause: message!(self.cause, ". ", remark), ..self }
    }

    pub(crate) fn in_file(self, file: impl fmt::Display) -> Error {
        Error { file: file.to_string(), fault: self }
    }
}

impl From<wayfold::Error> for Fault {
    fn from(error: wayfold::Error) -> Self {
        Self::new(error.to_string()).coded(error.code())
    }
}

impl From<wayfold_bake::Error> for Fault {
    fn from(error: wayfold_bake::Error) -> Self {
        Self::new(error.message()).coded(error.code())
    }
}

/// Text from a file, made fit for a message: in quotes, escaped and short.
pub(crate) fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A count with its noun, such as `1 link` or `2 links`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
