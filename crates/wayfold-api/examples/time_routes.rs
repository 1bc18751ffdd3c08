//! Times routes in native code, as `cargo xtask bench web` does in wasm.
//!
//! It takes a `.wayfold` file, a file with a query on each line, and a number of rounds. It prints the
//! mean over the queries of each one's best time, in milliseconds.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs};

use wayfold::Map;
use wayfold_api::{Request, Session};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, map, queries, rounds] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: time_routes MAP QUERIES ROUNDS".into());
    };
    let mut session = Session::from(Map::from_bytes(&fs::read(map)?)?);
    let mut cases = Vec::new();
    for line in fs::read_to_string(queries)?.lines() {
        let query = Request::from_json(line.as_bytes())?.query_for(session.world())?.clone();
        cases.push((query, f64::INFINITY));
    }
    for _ in 0..rounds.parse::<u32>()? {
        for (query, best) in &mut cases {
            let start = Instant::now();
            _ = black_box(session.find_path(query)?);
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    println!("{}", 1000.0 * cases.iter().map(|(_, best)| best).sum::<f64>() / cases.len() as f64);
    Ok(())
}
