//! The error for bad input. Finding no route is an answer, not an error: see [`crate::Reason`].

use std::fmt;

/// What kind of input was bad. All of Wayfold's crates share these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The file, the geometry or the settings do not make a map.
    InvalidMap,
    /// The query is malformed, or asks for something that this map cannot do.
    InvalidQuery,
    /// The edit is malformed, does not suit this map, or names something that is not there.
    InvalidEdit,
    /// The bytes are not an intact `.wayfold` file.
    DamagedFile,
    /// The `.wayfold` file was written by a later release.
    NewerFile,
    /// The input is past one of the [`limits`](crate::limits), or the size allowed for a file or a request.
    TooLarge,
    /// The system cannot read or write the file.
    FileAccess,
    /// The request is not JSON in UTF-8.
    InvalidJson,
    /// The request carries a [`Digest`](crate::Digest), and the world has another.
    DigestMismatch,
    /// An edit went to a front end that takes none.
    ReadOnly,
    /// A command for a crowd went to a front end that keeps none.
    NoCrowd,
    /// The input needs a Cargo feature that this build of the engine is without.
    LeftOut,
}

impl ErrorCode {
    /// The code as front ends spell it, such as `invalid_query`.
    pub fn name(self) -> &'static str {
        match self {
            Self::InvalidMap => "invalid_map",
            Self::InvalidQuery => "invalid_query",
            Self::InvalidEdit => "invalid_edit",
            Self::DamagedFile => "damaged_file",
            Self::NewerFile => "newer_file",
            Self::TooLarge => "too_large",
            Self::FileAccess => "file_access",
            Self::InvalidJson => "invalid_json",
            Self::DigestMismatch => "digest_mismatch",
            Self::ReadOnly => "read_only",
            Self::NoCrowd => "no_crowd",
            Self::LeftOut => "left_out",
        }
    }
}

/// Bad input. Its `Display` says what is wrong and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Parts>);

/// Behind one pointer, so that passing an error on takes little code.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    code: ErrorCode,
    message: String,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self::boxed(code, message.into())
    }

    #[cold]
    #[inline(never)]
    fn boxed(code: ErrorCode, message: String) -> Self {
        Self(Box::new(Parts { code, message }))
    }

    pub(crate) fn map(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidMap, message)
    }

    pub(crate) fn query(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidQuery, message)
    }

    pub(crate) fn edit(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidEdit, message)
    }

    pub(crate) fn damaged(cause: impl fmt::Display) -> Self {
        Self::new(
            ErrorCode::DamagedFile,
            format!("the file is damaged: {cause}; convert it again from its source"),
        )
    }

    pub(crate) fn left_out(need: &str, feature: &str) -> Self {
        Self::new(ErrorCode::LeftOut, format!("{need}, and this build has no feature `{feature}`"))
    }

    /// What kind of input was bad.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}
