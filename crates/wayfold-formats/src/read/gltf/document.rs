//! Checked access to the JSON of a glTF file.

use draco_gltf::{Import, JsonRef};

use crate::error::Fault;

/// A model's lists, gathered once so that each look-up takes constant time.
pub(super) struct Document<'a> {
    pub(super) import: &'a Import,
    pub(super) root: JsonRef<'a>,
    pub(super) accessors: Vec<JsonRef<'a>>,
    pub(super) materials: Vec<JsonRef<'a>>,
    pub(super) meshes: Vec<JsonRef<'a>>,
    pub(super) nodes: Vec<JsonRef<'a>>,
    pub(super) scenes: Vec<JsonRef<'a>>,
    pub(super) skins: Vec<JsonRef<'a>>,
}

impl<'a> Document<'a> {
    pub(super) fn new(import: &'a Import) -> Self {
        let root = import.document().as_json();
        let list = |key| items(root.at(key)).collect();
        Self {
            import,
            root,
            accessors: list("accessors"),
            materials: list("materials"),
            meshes: list("meshes"),
            nodes: list("nodes"),
            scenes: list("scenes"),
            skins: list("skins"),
        }
    }

    /// The accessor that `json` refers to, unless it is absent.
    pub(super) fn accessor(&self, json: JsonRef) -> Result<Option<usize>, Fault> {
        reference(json, "accessor", &self.accessors)
    }

    /// How many elements an accessor says that it has.
    pub(super) fn claimed_count(&self, accessor: usize) -> Result<u64, Fault> {
        let count = self.accessors[accessor].at("count").as_u64();
        count.ok_or_else(|| Fault::new(format!("accessor {accessor} has no valid count")))
    }
}

/// The items of a list that may be absent.
pub(super) fn items(json: JsonRef<'_>) -> impl Iterator<Item = JsonRef<'_>> {
    json.as_array().into_iter().flat_map(|list| list.iter())
}

pub(super) fn name(json: JsonRef<'_>) -> &str {
    json.at("name").as_str().unwrap_or("")
}

/// The index into `list` that `json` holds, unless it is absent.
pub(super) fn reference(
    json: JsonRef,
    what: &str,
    list: &[JsonRef],
) -> Result<Option<usize>, Fault> {
    match json.as_u64() {
        _ if json.is_null() => Ok(None),
        Some(index) if index < list.len() as u64 => Ok(Some(index as usize)),
        Some(index) => {
            let count = list.len();
            Err(Fault::new(format!(
                "there is no {what} {index}; the file has {count}, numbered from 0"
            )))
        }
        None => Err(Fault::new(format!("its {what} is not given as a whole number"))),
    }
}

/// The `N` numbers under `key`, unless it is absent.
pub(super) fn numbers<const N: usize>(json: JsonRef, key: &str) -> Result<Option<[f64; N]>, Fault> {
    let read = |list| {
        let numbers: Option<Vec<f64>> = items(list).map(JsonRef::as_f64).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.ok_or_else(|| Fault::new(format!("its {key} is not a list of {N} numbers")))
    };
    json.get(key).map(read).transpose()
}
