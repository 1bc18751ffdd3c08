//! Runs the examples in the README and the manual. Those for three.js, C, C# and HTTP are run with
//! the tests of those parts.

#![cfg(unix)]

mod commands;
mod links;
mod pages;
mod rust;
