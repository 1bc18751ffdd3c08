//! The numbers in an accessor, whatever type they are stored in.

use draco_gltf::{ComponentType, PackedAttribute, PackedIndices};

use super::document::Document;
use crate::error::Fault;

/// The elements of accessor `index`, which must have `N` components each.
pub(super) fn read<const N: usize>(
    document: &Document,
    index: usize,
) -> Result<Vec<[f64; N]>, Fault> {
    let read = || {
        let data = document.import.accessor_source().read_accessor(index)?;
        let kind = ComponentType::from_gltf(data.component_type.into());
        elements(&data.bytes, data.components, kind, data.normalized)
    };
    read().map_err(|fault| fault.within(format!("accessor {index}")))
}

pub(super) fn unpack_attribute<const N: usize>(
    data: &PackedAttribute,
) -> Result<Vec<[f64; N]>, Fault> {
    elements(data.bytes(), data.components(), Some(data.component_type()), data.normalized())
}

pub(super) fn unpack_indices(data: &PackedIndices) -> Result<Vec<[f64; 1]>, Fault> {
    elements(data.bytes(), 1, Some(data.component_type()), false)
}

fn elements<const N: usize>(
    bytes: &[u8],
    components: u8,
    kind: Option<ComponentType>,
    normalized: bool,
) -> Result<Vec<[f64; N]>, Fault> {
    if usize::from(components) != N {
        return Err(Fault::new(format!("its elements have {components} components, not {N}")));
    }
    let (mut values, greatest) = match kind {
        Some(ComponentType::I8) => (widen(bytes, i8::from_le_bytes), Some(i8::MAX.into())),
        Some(ComponentType::U8) => (widen(bytes, u8::from_le_bytes), Some(u8::MAX.into())),
        Some(ComponentType::I16) => (widen(bytes, i16::from_le_bytes), Some(i16::MAX.into())),
        Some(ComponentType::U16) => (widen(bytes, u16::from_le_bytes), Some(u16::MAX.into())),
        Some(ComponentType::U32) => (widen(bytes, u32::from_le_bytes), None),
        Some(ComponentType::F32) => (widen(bytes, f32::from_le_bytes), None::<f64>),
        _ => return Err(Fault::new("its component type is not one of glTF 2.0")),
    };
    if let Some(greatest) = greatest.filter(|_| normalized) {
        values.iter_mut().for_each(|value| *value = (*value / greatest).max(-1.0));
    }
    if let Some(position) = values.iter().position(|value| !value.is_finite()) {
        return Err(Fault::new(format!("element {} is not a finite number", position / N)));
    }
    Ok(values.as_chunks().0.to_vec())
}

fn widen<T: Into<f64>, const SIZE: usize>(bytes: &[u8], read: fn([u8; SIZE]) -> T) -> Vec<f64> {
    bytes.as_chunks().0.iter().map(|&value| read(value).into()).collect()
}
