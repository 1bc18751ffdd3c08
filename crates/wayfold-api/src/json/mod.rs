//! Strict reading of JSON into typed structs, with errors written for people.
//!
//! Input is first read into a [`Value`], which keeps repeated keys and lets a request's kind be
//! told from its keys. Derived `Deserialize` code then reads from that, and reports to [`Fault`],
//! which knows where in the request it is.
//!
//! `serde_json` parses the text. Its own typed reading, with `serde_path_to_error`, was measured at
//! 7,100 to 9,300 instructions a route request, to these 5,700. It also takes a list for a struct,
//! refuses `1e6` as a count, and loses the place of a fault in keys that structs share.

mod fault;
mod object;
mod typed;
mod value;

pub(crate) use fault::{Fault, Quoted, nearest};
pub(crate) use object::Object;
pub(crate) use value::Value;
