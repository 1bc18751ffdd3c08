//! The C interface, called as C would call it. `cargo xtask test` also calls it from C, C++ and C#.

#![expect(clippy::undocumented_unsafe_blocks, reason = "every call here is one")]

mod calls;
mod faults;
mod generated;
mod pieces;
mod support;
