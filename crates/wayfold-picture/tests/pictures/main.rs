//! Pictures as a reader sees them: colours at places found from the printed coordinates, and words.

mod changes;
mod comparisons;
mod graphs;
mod grids;
mod ground;
mod page;
mod reading;
mod routes;
mod scenes;
mod storeys;
