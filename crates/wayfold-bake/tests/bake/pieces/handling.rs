//! Files, rebakes from elsewhere, refusals and memory.

use wayfold::{Edit, ErrorCode, Map, Piece, Rebake, World};
use wayfold_bake::{BakeOptions, Target, attach, bake_editable, prepare};

use super::{Site, bridge};
use crate::navmesh;
use crate::shapes::Shapes;

#[test]
fn a_saved_map_goes_on_taking_pieces_once_it_has_a_baker() {
    let mut site = Site::river();
    site.put("bridge", bridge(2.0));
    let bytes = site.world.to_map().with_suitable_index(|_| {}).to_bytes();
    let read = Map::from_bytes(&bytes).unwrap();
    assert!(read.to_bytes() == bytes);
    let refusal = World::new(read.clone()).remove_piece("bridge").unwrap_err();
    assert!(refusal.to_string().contains("wayfold_bake::attach"), "{refusal}");
    for map in [attach(&read), prepare(&read).unwrap()] {
        let mut site = Site {
            world: World::new(map),
            pieces: site.pieces.clone(),
            options: site.options.clone(),
        };
        site.remove("east");
        site.assert_is_fresh();
    }
}

#[test]
fn a_rebake_crosses_as_bytes_and_so_does_an_index() {
    let (mut worker, mut page) = (Site::river(), Site::river());
    let mut rebakes = Vec::new();
    for edit in
        [Edit::PutPiece("bridge".into(), bridge(2.0).piece()), Edit::RemovePiece("east".into())]
    {
        let before = worker.world.map().clone();
        worker.world.edit(&[edit]).unwrap();
        rebakes.push(Rebake::between(&before, worker.world.map()).unwrap().to_bytes());
    }
    let [first, second] = [0, 1].map(|at| Rebake::from_bytes(&rebakes[at]).unwrap());
    assert!(page.world.apply_rebake(&second).unwrap_err().to_string().contains("in the order"));
    assert!(Rebake::from_bytes(&rebakes[0][1..]).is_err());
    [first, second].iter().for_each(|rebake| page.world.apply_rebake(rebake).unwrap());
    assert_eq!(page.world.digest(), worker.world.digest());

    let indexed = worker.world.map().with_suitable_index(|_| {}).to_bytes();
    assert!(page.world.adopt_index(&Map::from_bytes(&indexed).unwrap()));
    page.pieces.remove("east");
    page.remove("bridge");
    page.assert_is_fresh();
}

#[test]
fn a_bad_piece_is_refused_and_changes_nothing() {
    let mut site = Site::river();
    let before = site.world.digest();
    let changed = |change: fn(&mut Piece)| {
        let mut piece = bridge(2.0).piece();
        change(&mut piece);
        Edit::PutPiece("p".into(), piece)
    };
    let cases = [
        (changed(|it| it.indices.clear()), r#"the piece "p" has no triangles"#),
        (changed(|it| it.indices[1][2] = 6), "uses vertex 6 in triangle 1, but has 6"),
        (changed(|it| it.vertices[0][1] = f64::NAN), r#"the piece "p" has"#),
        (changed(|it| it.areas = vec![1]), "has 1 areas for 2 triangles"),
        (changed(|it| it.vertices[0][0] = 9e8), "past the baker's limit"),
        (Edit::PutPiece("p".into(), Shapes::ground(1e6, 1e6).piece()), "columns of voxels"),
        (Edit::PutPiece(String::new(), bridge(2.0).piece()), "an id of 0 bytes"),
        (Edit::RemovePiece("p".into()), r#"there is no piece "p""#),
        (Edit::RemovePiece("west".into()), "nothing would be walkable"),
    ];
    for (edit, words) in cases {
        let error = site.world.edit(&[Edit::RemovePiece("east".into()), edit]).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(site.world.digest(), before);
    }
}

#[test]
fn other_maps_say_how_to_get_one_that_takes_pieces() {
    let ground = Shapes::ground(9.0, 9.0);
    for map in [navmesh(&ground), Site::river().world.map().without_pieces().unwrap()] {
        let error = World::new(map).put_piece("p", ground.piece()).unwrap_err();
        assert_eq!(error.code(), ErrorCode::InvalidEdit);
        assert!(error.to_string().contains("editable"), "{error}");
    }
    let mut options = BakeOptions::default();
    options.target = Target::grid(None);
    assert!(bake_editable(&ground.level(), &options, |_| {}).is_err());
}

#[test]
fn streaming_chunks_holds_no_more_memory_as_it_goes() {
    let chunk = |at: u32| {
        let ground = Shapes::ground(8.0, 4.0).block([2.0, 0.0, 1.0], [3.0, 1.0, 2.0]);
        ground.map(|[x, y, z]| [x + 8.0 * f64::from(at), y, z]).piece()
    };
    // Only this thread's allocations are counted, so it has to do the baking.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let held = |chunks: u32| {
        let mut world = None;
        let info = allocation_counter::measure(|| {
            let world = world.insert(Site::new([("0", Shapes::ground(8.0, 4.0))]).world);
            for at in 1..=chunks {
                let gone = at.checked_sub(3).map(|old| Edit::RemovePiece(old.to_string()));
                let put = Edit::PutPiece(at.to_string(), chunk(at));
                world.edit(&Vec::from_iter(gone.into_iter().chain([put]))).unwrap();
            }
        });
        info.bytes_current
    };
    let [near, far] = pool.install(|| [24, 216].map(held));
    assert!(far < near + near / 4, "{near} bytes, and then {far}");
}
