//! The `wayfold` binary, run as its users run it.

mod batch;
mod convert;
mod inspect;
mod path;
mod pictures;
mod pipes;
mod support;
