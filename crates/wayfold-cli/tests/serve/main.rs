//! `wayfold serve`, called over loopback. Every test starts its own server.

mod client;
mod conformance;
mod endpoints;
mod guards;
mod instances;
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod nginx;
mod pieces;
mod replica;
mod restarts;
mod state;
mod takeover;
mod turns;
mod uploads;
