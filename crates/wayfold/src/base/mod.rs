//! What the engine is built from, and that knows nothing of geometry.

#[cfg(feature = "any-agent")]
pub(crate) mod cache;
pub(crate) mod checksum;
pub(crate) mod codec;
pub(crate) mod error;
pub(crate) mod features;
pub(crate) mod hash;
pub mod limits;
pub(crate) mod open_list;
pub(crate) mod parallel;
pub(crate) mod random;
pub(crate) mod registry;
pub(crate) mod serial;
pub(crate) mod sort;
pub(crate) mod sparse;
pub(crate) mod stamped;
pub(crate) mod work;
