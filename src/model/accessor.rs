//! Numbers out of glTF accessors. The gltf crate's readers know no quantized types, and panic on a wrong size.

use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;

use super::files::Files;
use super::{Error, MAX_TRIANGLES};

/// The first `N` numbers of each element, with 1 for any that it lacks (a colour's opacity). An index is exact,
/// since a model has fewer than 2^24 vertices.
pub(super) fn read<const N: usize>(accessor: &Accessor, files: &Files) -> Result<Vec<[f32; N]>, Error> {
    Error::at_most(accessor.count(), 3 * MAX_TRIANGLES, "vertices")?;
    let layout =
        Layout { kind: accessor.data_type(), width: accessor.dimensions().multiplicity(), unit: accessor.normalized() };
    let mut values = match accessor.view() {
        Some(view) => layout.read(files.view(&view)?, accessor.offset(), view.stride(), accessor.count())?,
        None => vec![[0.0; N]; accessor.count()],
    };
    if let Some(sparse) = accessor.sparse() {
        let (places, changes, count) = (sparse.indices(), sparse.values(), sparse.count().min(values.len()));
        let kind = match places.index_type() {
            IndexType::U8 => DataType::U8,
            IndexType::U16 => DataType::U16,
            IndexType::U32 => DataType::U32,
        };
        let whole = Layout { kind, width: 1, unit: false };
        let places = whole.read(files.view(&places.view())?, places.offset(), None, count)?;
        let changes = layout.read(files.view(&changes.view())?, changes.offset(), None, count)?;
        for ([place], change) in places.into_iter().zip(changes) {
            *values.get_mut(place as usize).ok_or_else(|| Error::invalid("a sparse index is out of range"))? = change;
        }
    }
    Ok(values)
}

struct Layout {
    kind: DataType,
    width: usize,
    /// Whether an integer stands for a share of its type's range.
    unit: bool,
}

impl Layout {
    fn read<const N: usize>(
        &self,
        bytes: &[u8],
        offset: usize,
        stride: Option<usize>,
        count: usize,
    ) -> Result<Vec<[f32; N]>, Error> {
        let (step, size) = (self.kind.size(), self.kind.size() * self.width);
        let element = |index: usize| {
            let bytes = bytes.get(offset..)?.get(index.checked_mul(stride.unwrap_or(size))?..)?.get(..size)?;
            Some(std::array::from_fn(|i| if i < self.width { self.number(&bytes[i * step..]) } else { 1.0 }))
        };
        (0..count).map(element).collect::<Option<_>>().ok_or_else(|| Error::invalid("an accessor overruns its buffer"))
    }

    fn number(&self, b: &[u8]) -> f32 {
        let (value, range) = match self.kind {
            DataType::I8 => (f32::from(b[0] as i8), 127.0),
            DataType::U8 => (f32::from(b[0]), 255.0),
            DataType::I16 => (f32::from(i16::from_le_bytes([b[0], b[1]])), 32767.0),
            DataType::U16 => (f32::from(u16::from_le_bytes([b[0], b[1]])), 65535.0),
            DataType::U32 => return u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as f32,
            DataType::F32 => return f32::from_le_bytes([b[0], b[1], b[2], b[3]]),
        };
        if self.unit { (value / range).max(-1.0) } else { value }
    }
}
