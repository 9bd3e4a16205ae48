//! Typed views of buffers. Opening one checks its bounds, and an element is decoded only when it is asked for.

use std::array::from_fn;
use std::collections::BTreeMap;

use super::{BASE_BUDGET, File};
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Problem;
use crate::scene::keys::Table;

/// What opening an accessor costs, in vertices.
const OPENING: usize = 8;

/// Elements of `N` numbers each.
pub(in crate::scene::gltf) struct Accessor<'a, const N: usize> {
    pub count: usize,
    component: Component,
    is_normalized: bool,
    /// Without them, every element is zero.
    dense: Option<Elements<'a>>,
    sparse: BTreeMap<usize, &'a [u8]>,
}

#[derive(Clone, Copy)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
}

impl File<'_> {
    pub fn accessor<const N: usize>(&self, reference: Field<'_>) -> Result<Accessor<'_, N>, Fault> {
        self.spend(reference, OPENING)?;
        let accessor = self.accessors.item(reference)?;
        let kind = accessor.need("type")?;
        let wanted = [(1, "SCALAR"), (3, "VEC3"), (4, "VEC4")].into_iter().find(|&(width, _)| width == N);
        let wanted = wanted.map_or("MAT4", |(_, name)| name);
        if kind.text()? != wanted {
            return Err(kind.expected(wanted));
        }
        // The only scalars that are read are indices.
        let component = Component::read(&accessor, N == 1)?;
        let (count, size) = (accessor.need("count")?.count()? as usize, N * component.size());
        let is_normalized = N > 1 && accessor.read("normalized", Field::flag)?.unwrap_or(false);
        let dense = accessor.read("bufferView", |_| self.elements(&accessor, count, size))?;
        if dense.is_none() && count as u64 > BASE_BUDGET {
            return Err(accessor.fault(Problem::TooMany("elements without a buffer view", BASE_BUDGET).into()));
        }
        let sparse = accessor.read("sparse", |sparse| self.sparse(sparse, count, size))?.unwrap_or_default();
        Ok(Accessor { count, component, is_normalized, dense, sparse })
    }

    /// An accessor with an element for each of so many vertices, joints or instances.
    pub fn accessor_of<const N: usize>(&self, reference: Field<'_>, count: usize) -> Result<Accessor<'_, N>, Fault> {
        let accessor = Some(self.accessor(reference)?).filter(|accessor| accessor.count >= count);
        accessor.ok_or_else(|| reference.expected(format!("an accessor of {count} elements")))
    }

    fn sparse(&self, field: Field<'_>, total: usize, size: usize) -> Result<BTreeMap<usize, &[u8]>, Fault> {
        let sparse = field.object()?;
        let (count, indices) = (sparse.need("count")?.count()? as usize, sparse.need("indices")?.object()?);
        self.spend(field, count)?;
        let component = Component::read(&indices, true)?;
        let places = self.elements(&indices, count, component.size())?;
        let values = self.elements(&sparse.need("values")?.object()?, count, size)?;
        let entry = |entry: usize| match component.number(places.at(entry)) as usize {
            index if index < total => Ok((index, values.at(entry))),
            index => Err(indices.fault(Problem::NoSuchItem { list: "elements", index, count: total }.into())),
        };
        (0..count).map(entry).collect()
    }

    /// So many elements of this size, where a table's `bufferView` and `byteOffset` say.
    fn elements(&self, table: &Table<'_>, count: usize, size: usize) -> Result<Elements<'_>, Fault> {
        let view = self.views.item(table.need("bufferView")?)?;
        let buffer = self.buffers.bytes(self.buffers.list.index(view.need("buffer")?)?);
        let bytes = part(&view, buffer, view.need("byteLength")?.count()?.into(), "its buffer")?;
        let stride = view.read("byteStride", |stride| match stride.whole(252)? as usize {
            0 => Ok(size),
            bytes if bytes < size => Err(stride.expected(format!("a stride of at least {size}"))),
            bytes => Ok(bytes),
        })?;
        let stride = stride.unwrap_or(size);
        let length = (count as u64).checked_sub(1).map_or(0, |last| last * stride as u64 + size as u64);
        Ok(Elements { bytes: part(table, bytes, length, "its buffer view")?, stride })
    }
}

/// So many bytes from a table's `byteOffset`.
fn part<'a>(table: &Table<'_>, whole: &'a [u8], length: u64, holder: &str) -> Result<&'a [u8], Fault> {
    let start = table.read("byteOffset", Field::count)?.unwrap_or(0);
    let (needed, found) = (u64::from(start) + length, whole.len() as u64);
    if needed > found {
        return Err(table.fault(Problem::TooShort { holder: holder.to_owned(), needed, found }.into()));
    }
    Ok(&whole[start as usize..needed as usize])
}

impl<'a> Elements<'a> {
    /// The bytes from an element on.
    fn at(&self, index: usize) -> &'a [u8] {
        &self.bytes[index * self.stride..]
    }
}

impl<const N: usize> Accessor<'_, N> {
    pub fn has_data(&self) -> bool {
        self.dense.is_some() || !self.sparse.is_empty()
    }

    /// The index is under the count.
    pub fn get(&self, index: usize) -> [f64; N] {
        let bytes = self.sparse.get(&index).copied().or_else(|| Some(self.dense.as_ref()?.at(index)));
        let Some(bytes) = bytes else { return [0.0; N] };
        let numbers = from_fn(|place| self.component.number(&bytes[place * self.component.size()..]));
        if self.is_normalized { numbers.map(|number| self.component.normalized(number)) } else { numbers }
    }
}

impl Component {
    fn read(table: &Table<'_>, is_index: bool) -> Result<Self, Fault> {
        let field = table.need("componentType")?;
        match (field.count()?, is_index) {
            (5120, false) => Ok(Self::I8),
            (5121, _) => Ok(Self::U8),
            (5122, false) => Ok(Self::I16),
            (5123, _) => Ok(Self::U16),
            (5125, _) => Ok(Self::U32),
            (5126, false) => Ok(Self::F32),
            (_, true) => Err(field.expected("5121, 5123 or 5125, the types of an index")),
            (_, false) => Err(field.expected("5120 to 5123, 5125 or 5126")),
        }
    }

    const fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn number(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes(from_fn(|byte| bytes[byte])).into(),
            Self::U16 => u16::from_le_bytes(from_fn(|byte| bytes[byte])).into(),
            Self::U32 => u32::from_le_bytes(from_fn(|byte| bytes[byte])).into(),
            Self::F32 => f32::from_le_bytes(from_fn(|byte| bytes[byte])).into(),
        }
    }

    fn normalized(self, number: f64) -> f64 {
        let largest = match self {
            Self::I8 => f64::from(i8::MAX),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => return number,
        };
        if number < -largest { -1.0 } else { number / largest }
    }
}
