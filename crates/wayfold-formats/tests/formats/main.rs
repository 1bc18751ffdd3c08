//! Tests of every format through the public interface, on fixtures made in code.

mod choices;
mod damage;
mod detect;
mod detour;
mod gltf;
mod graph;
mod grid;
mod json;
mod obj;
mod options;
mod polyanya;
mod roles;
mod save;
mod scenario;
mod scenes;
mod support;
mod unity;
mod unity_export;
mod unity_hills;
