use wayfold::{Query, Route, Searcher, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = wayfold_formats::open("ground.wayfold", &Default::default())?.map;
    let (world, mut searcher) = (World::new(map), Searcher::new());

    match searcher.find_path(&world, &Query::new([1.0, 0.0, 1.0], [9.0, 0.0, 9.0]))? {
        Route::Complete(path) => println!("{} m by {:?}", path.length, path.points),
        Route::Partial(_, reason) | Route::Unreachable(reason) => println!("{reason}"),
    }
    Ok(())
}
