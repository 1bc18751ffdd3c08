//! DetourCrowd, through `crowd.cpp`.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use anyhow::{Context, Result, ensure};

use super::{Detour, TileSource};

unsafe extern "C" {
    fn shim_mesh(shim: NonNull<c_void>) -> NonNull<c_void>;
    fn shim_crowd_new(
        mesh: NonNull<c_void>,
        agents: c_int,
        radius: f32,
        sampling: &[u8; 3],
    ) -> Option<NonNull<c_void>>;
    fn shim_crowd_add(
        crowd: NonNull<c_void>,
        from: &[f32; 3],
        to: &[f32; 3],
        radius: f32,
        speed: f32,
    ) -> bool;
    fn shim_crowd_step(crowd: NonNull<c_void>, seconds: f32);
    fn shim_crowd_position(crowd: NonNull<c_void>, agent: c_int, position: &mut [f32; 3]);
    fn shim_crowd_free(crowd: NonNull<c_void>);
}

/// How hard obstacle avoidance looks for a velocity: the ends of RecastDemo's scale.
#[derive(Clone, Copy)]
pub enum Quality {
    Low,
    /// The demo's default.
    High,
}

/// Agents, each with a whole corridor to its goal.
pub struct DetourCrowd {
    crowd: NonNull<c_void>,
    agents: c_int,
    /// The crowd points into it.
    _mesh: Detour,
}

impl DetourCrowd {
    /// An agent for each start and goal.
    pub fn new(
        source: &TileSource,
        trips: &[[[f32; 3]; 2]],
        [radius, speed]: [f32; 2],
        quality: Quality,
    ) -> Result<Self> {
        let (mesh, agents) = (Detour::new(source, 0)?, trips.len() as c_int);
        let sampling = match quality {
            Quality::Low => [5, 2, 1],
            Quality::High => [7, 3, 3],
        };
        // SAFETY: the mesh is on the heap, and is kept until after the crowd is freed.
        let crowd = unsafe { shim_crowd_new(shim_mesh(mesh.shim), agents, radius, &sampling) };
        let this = Self { crowd: crowd.context("Detour refused the crowd")?, agents, _mesh: mesh };
        for [from, to] in trips {
            // SAFETY: the crowd lives until `this` is dropped.
            let is_added = unsafe { shim_crowd_add(this.crowd, from, to, radius, speed) };
            ensure!(is_added, "Detour found no way from {from:?} to {to:?}");
        }
        Ok(this)
    }

    pub fn step(&mut self, seconds: f32) {
        // SAFETY: the crowd lives until `self` is dropped.
        unsafe { shim_crowd_step(self.crowd, seconds) }
    }

    pub fn positions(&self) -> impl Iterator<Item = [f32; 3]> {
        (0..self.agents).map(|agent| {
            let mut position = [0.0; 3];
            // SAFETY: the crowd lives until `self` is dropped, and has that many agents.
            unsafe { shim_crowd_position(self.crowd, agent, &mut position) };
            position
        })
    }
}

impl Drop for DetourCrowd {
    fn drop(&mut self) {
        // SAFETY: the pointer came from `shim_crowd_new`, and nothing else holds it.
        unsafe { shim_crowd_free(self.crowd) }
    }
}
