//! Imports go only downward: through the engine's layers, and in no circle in any crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// From the bottom. Modules of one layer do not know each other.
const LAYERS: [&[&str]; 14] = [
    &["base"],
    &["geometry"],
    &["model"],
    &["contract"],
    &["navmesh", "graph", "routing"],
    &["grid"],
    &["kinds"],
    &["map"],
    &["world"],
    &["probe"],
    &["smoothing", "directions"],
    &["searcher"],
    &["fleet"],
    &["motion"],
];

/// A file, its top-level module, and another that it names.
type Import = (PathBuf, String, String);

fn crates() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates")
}

fn tokens(file: &Path) -> Vec<TokenTree> {
    fs::read_to_string(file).unwrap().parse::<TokenStream>().unwrap().into_iter().collect()
}

fn words(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<String> {
    let of = |token| match token {
        TokenTree::Ident(word) => vec![word.to_string()],
        TokenTree::Group(group) => words(group.stream()),
        _ => Vec::new(),
    };
    tokens.into_iter().flat_map(of).collect()
}

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

/// The module that each name at a crate's root comes from.
fn homes(root: &Path) -> BTreeMap<String, String> {
    let (tokens, mut homes) = (tokens(root), BTreeMap::new());
    let items: Vec<Vec<String>> =
        tokens.split(|token| is(Some(token), ";")).map(|item| words(item.to_vec())).collect();
    let after = |item: &[String], keyword: &str| {
        let rest = item.iter().skip_while(|word| *word != keyword).skip(1);
        rest.filter(|word| !["crate", "self"].contains(&word.as_str())).cloned().collect::<Vec<_>>()
    };
    for module in items.iter().filter_map(|item| after(item, "mod").into_iter().next()) {
        homes.insert(module.clone(), module);
    }
    let modules: BTreeSet<String> = homes.keys().cloned().collect();
    for path in items.iter().map(|item| after(item, "use")) {
        for name in path.iter().skip(1).filter(|_| modules.contains(&path[0])) {
            homes.entry(name.clone()).or_insert(path[0].clone());
        }
    }
    homes
}

/// Adds the first name of each path from the root. `depth` is how many `super`s lead there.
fn add_root_names(tokens: &[TokenTree], depth: usize, names: &mut Vec<String>) {
    for (at, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let is_module = at >= 2 && is(tokens.get(at - 2), "mod");
            add_root_names(&Vec::from_iter(group.stream()), depth + usize::from(is_module), names);
        }
        let supers = (0..).take_while(|step| is(tokens.get(at + 3 * step), "super")).count();
        let steps =
            if is(Some(token), "crate") { 1 } else { supers * usize::from(supers == depth) };
        if steps == 0 || !is(tokens.get(at + 1), ":") {
            continue;
        }
        match tokens.get(at + 3 * steps) {
            Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Brace => {
                let list = Vec::from_iter(list.stream());
                names.extend(
                    list.split(|it| is(Some(it), ","))
                        .filter_map(|it| Some(it.first()?.to_string())),
                );
            }
            name => names.extend(name.map(ToString::to_string)),
        }
    }
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

fn imports(name: &str) -> BTreeSet<Import> {
    let source = crates().join(name).join("src");
    let root = ["lib.rs", "main.rs"].map(|it| source.join(it)).into_iter().find(|it| it.exists());
    let (root, mut imports) = (root.unwrap(), BTreeSet::new());
    let homes = homes(&root);
    for file in files(&source).into_iter().filter(|file| *file != root) {
        let path = file.strip_prefix(&source).unwrap().with_extension("");
        let parts: Vec<&str> =
            path.iter().map(|it| it.to_str().unwrap()).filter(|it| *it != "mod").collect();
        let mut names = Vec::new();
        add_root_names(&tokens(&file), parts.len(), &mut names);
        let others =
            names.iter().filter_map(|name| homes.get(name)).filter(|home| *home != parts[0]);
        imports.extend(others.map(|home| (path.clone(), parts[0].to_owned(), home.clone())));
    }
    imports
}

#[test]
fn the_engine_imports_only_from_lower_layers() {
    let layer = |module: &str| {
        let layer = LAYERS.iter().position(|layer| layer.contains(&module));
        layer.unwrap_or_else(|| panic!("{module} is in no layer"))
    };
    let imports = imports("wayfold");
    assert!(imports.iter().any(|(_, from, to)| from == "world" && to == "map"));
    let upward: Vec<_> = imports.iter().filter(|(_, from, to)| layer(to) >= layer(from)).collect();
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn a_grid_knows_no_other_kind_but_where_it_routes_at_any_angle() {
    let is_stray = |(file, from, to): &Import| {
        from == "grid" && LAYERS[4].contains(&to.as_str()) && !file.starts_with("grid/any_angle")
    };
    let strays: Vec<Import> = imports("wayfold").into_iter().filter(is_stray).collect();
    assert!(strays.is_empty(), "{strays:#?}");
}

#[test]
fn no_crate_has_modules_that_import_each_other() {
    for entry in fs::read_dir(crates()).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let mut left = imports(&name);
        assert!(!left.is_empty(), "no import was found in {name}");
        // A module that imports nothing, or that nothing imports, is on no circle.
        loop {
            let importers: BTreeSet<String> = left.iter().map(|it| it.1.clone()).collect();
            let imported: BTreeSet<String> = left.iter().map(|it| it.2.clone()).collect();
            let before = left.len();
            left.retain(|(_, from, to)| importers.contains(to) && imported.contains(from));
            if left.len() == before {
                break;
            }
        }
        assert!(left.is_empty(), "in {name}: {left:#?}");
    }
}
