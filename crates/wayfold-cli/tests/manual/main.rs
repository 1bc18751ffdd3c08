//! Runs the examples in the README and the manual. Those for TypeScript, C, C# and HTTP are run with
//! the tests of those parts.

#![cfg(unix)]

mod commands;
mod copies;
mod links;
mod pages;
mod rust;
