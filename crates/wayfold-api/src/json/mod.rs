//! Strict reading of JSON into typed structs, with errors written for people.
//!
//! Input is first read into a [`Value`], which keeps repeated keys and lets a request's kind be
//! told from its keys. Derived `Deserialize` code then reads from that, and reports to [`Fault`],
//! which knows where in the request it is.

mod fault;
mod object;
mod typed;
mod value;

pub(crate) use fault::{Fault, Quoted, nearest};
pub(crate) use object::Object;
pub(crate) use value::Value;
