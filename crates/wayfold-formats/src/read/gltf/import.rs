//! Opens a glTF file and its buffers, within limits and without leaving the model's folder.

use std::collections::BTreeMap;

use draco_gltf::{
    DecodeLimits, GltfError, Import, ImportOptions, JsonRef, ResourceLimits, ResourceResolver,
};
use percent_encoding::percent_decode_str;
use wayfold::limits::{MAX_TRIANGLES, MAX_VERTICES};

use super::document::items;
use crate::error::{Fault, quoted};
use crate::files::Folder;
use crate::{MAX_FILE_BYTES, files};

/// The extensions that shape geometry and that are read.
const SUPPORTED: [&str; 6] = [
    "KHR_draco_mesh_compression",
    "KHR_meshopt_compression",
    "EXT_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_node_visibility",
];

/// Words in the names of extensions that leave geometry alone.
const COSMETIC: [&str; 12] = [
    "materials",
    "texture",
    "techniques",
    "lights",
    "animation",
    "audio",
    "interactivity",
    "physics",
    "variants",
    "xmp",
    "metadata",
    "features",
];

/// Compressed data may unpack to this many times the size of the model's files, plus a fixed
/// allowance, so that a small file cannot claim gigabytes.
const MOST_EXPANSION: usize = 256;
const ALLOWANCE: usize = 16_000_000;

pub(super) fn import(bytes: &[u8], folder: Option<Folder>) -> Result<Import, Fault> {
    check_glb_length(bytes)?;
    let container = draco_gltf::parse_gltf_container(bytes).map_err(draco_gltf::Error::from)?;
    let outline = draco_gltf::Document::from_json_bytes(container.json)?;
    check_extensions(outline.as_json())?;
    let buffers = Buffers::read(outline.as_json(), folder)?;
    let most_bytes = (bytes.len() + buffers.size())
        .saturating_mul(MOST_EXPANSION)
        .saturating_add(ALLOWANCE)
        .min(MAX_FILE_BYTES as usize);
    let options = ImportOptions {
        resolver: Some(&buffers),
        limits: ResourceLimits {
            max_resource_bytes: Some(most_bytes),
            max_total_buffer_bytes: Some(most_bytes),
            ..ResourceLimits::default()
        },
        draco_decode_limits: DecodeLimits::default()
            .with_max_faces(MAX_TRIANGLES.min(most_bytes / size_of::<[u32; 3]>()) as u64)
            .with_max_points(MAX_VERTICES as u64)
            .with_max_decoded_bytes(most_bytes as u64),
        ..ImportOptions::default()
    };
    Ok(draco_gltf::import_slice_with_options(bytes, &options)?)
}

fn check_glb_length(bytes: &[u8]) -> Result<(), Fault> {
    let stated = bytes.strip_prefix(b"glTF\x02\0\0\0").and_then(|rest| rest.first_chunk());
    match stated.map(|&length| u32::from_le_bytes(length) as usize) {
        Some(stated) if stated > bytes.len() => Err(Fault::new(format!(
            "the file is cut short: it has {} of the {stated} bytes that its header states",
            bytes.len()
        ))),
        _ => Ok(()),
    }
}

fn check_extensions(root: JsonRef) -> Result<(), Fault> {
    let is_readable = |name: &&str| {
        SUPPORTED.contains(name) || name.split('_').any(|word| COSMETIC.contains(&word))
    };
    let mut required = items(root.at("extensionsRequired")).filter_map(JsonRef::as_str);
    match required.find(|name| !is_readable(name)) {
        Some(name) => Err(Fault::new(format!(
            "the model requires the extension {}, which is not supported; export it without that",
            quoted(name)
        ))),
        None => Ok(()),
    }
}

/// The files that a model names as buffers, by address. Images are never needed.
struct Buffers(BTreeMap<String, Vec<u8>>);

impl Buffers {
    fn read(root: JsonRef, folder: Option<Folder>) -> Result<Self, Fault> {
        let mut buffers = BTreeMap::new();
        let mut size = 0;
        for buffer in items(root.at("buffers")) {
            let Some(address) = buffer.at("uri").as_str() else { continue };
            if address.starts_with("data:") || buffers.contains_key(address) {
                continue;
            }
            let bytes = read_buffer(address, buffer.at("byteLength").as_u64().unwrap_or(0), folder)
                .map_err(|fault| fault.within(format!("the buffer {}", quoted(address))))?;
            size += bytes.len() as u64;
            files::check_size(size).map_err(|fault| fault.within("with its buffers"))?;
            buffers.insert(address.to_owned(), bytes);
        }
        Ok(Self(buffers))
    }

    fn size(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }
}

fn read_buffer(address: &str, stated_size: u64, folder: Option<Folder>) -> Result<Vec<u8>, Fault> {
    if address.contains("://") || address.starts_with("//") {
        return Err(Fault::new("URLs are never fetched; put the file beside the model"));
    }
    let folder = folder.ok_or_else(|| {
        Fault::new("a model read from memory cannot use other files; export it as GLB")
    })?;
    let bytes = folder.read(&percent_decode_str(address).decode_utf8_lossy(), "model")?;
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Fault::new("it is a Git LFS pointer; run `git lfs pull`"));
    }
    if (bytes.len() as u64) < stated_size {
        let size = bytes.len();
        return Err(Fault::new(format!("it is cut short, at {size} of {stated_size} bytes")));
    }
    Ok(bytes)
}

impl ResourceResolver for Buffers {
    fn resolve(&self, address: &str) -> Result<Vec<u8>, GltfError> {
        let bytes = self.0.get(address).cloned();
        bytes.ok_or_else(|| GltfError::ExternalResourceDenied(address.to_owned()))
    }
}

impl From<draco_gltf::Error> for Fault {
    fn from(error: draco_gltf::Error) -> Self {
        use draco_gltf::Error::{Container, Extension, ResourceLimit, Validation};
        Self::new(match error {
            ResourceLimit(cause) | Container(GltfError::ResourceLimitExceeded(cause)) => {
                format!("the model claims more data than a file of its size may: {cause}")
            }
            Extension(cause)
            | Container(GltfError::InvalidGlb(cause) | GltfError::InvalidGltf(cause)) => {
                format!("invalid glTF: {cause}")
            }
            Validation(causes) => format!("invalid glTF: {}", causes.join("; ")),
            other => other.to_string(),
        })
    }
}
