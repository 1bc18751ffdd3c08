//! `wayfold._native`: what the Python package cannot do in Python. `python/wayfold/_native.pyi` has its types.
//!
//! Keyword arguments are read as the keys of a [`wayfold_api::Request`], and answers are written as
//! their JSON would be, so this knows the name of no key. Only what must be quick has a way of its own:
//! routes, and arrays of points.

mod arrays;
mod error;
mod follower;
mod load;
mod map;
mod picture;
mod probes;
mod route;
mod snapshot;
mod state;
mod threads;
mod value;
mod world;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::follower::Follower;
    #[pymodule_export]
    use crate::load::{from_cells, from_network, from_triangles, open, read};
    #[pymodule_export]
    use crate::map::Map;
    #[pymodule_export]
    use crate::picture::{Canvas, write_file};
    #[pymodule_export]
    use crate::route::Found;
    #[pymodule_export]
    use crate::snapshot::{Reply, Snapshot};
    #[pymodule_export]
    use crate::world::World;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
