//! The lists at the top of a file, whose items name each other by index.

use crate::scene::document::{Node, Value};
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Problem;
use crate::scene::keys::Table;

#[derive(Clone, Copy)]
pub(in crate::scene::gltf) struct List<'a> {
    name: &'static str,
    pub items: &'a [Node<'a>],
}

impl<'a> List<'a> {
    /// The list at the end of some keys, which is empty if the file lacks it.
    pub fn new(top: &'a Node<'a>, keys: &[&'static str]) -> Result<Self, Fault> {
        let name = keys.last().copied().unwrap_or_default();
        match within(top, keys) {
            None => Ok(Self { name, items: &[] }),
            Some(Node { value: Value::List(items), .. }) => Ok(Self { name, items }),
            Some(other) => Err(Field::listed(other, name, None).expected("a list")),
        }
    }

    /// The list of the first of these extensions that the file has it in.
    pub fn of_extension(top: &'a Node<'a>, extensions: [&'static str; 2], name: &'static str) -> Result<Self, Fault> {
        let [newer, older] = extensions.map(|extension| ["extensions", extension, name]);
        Self::new(top, if within(top, &newer).is_some() { &newer } else { &older })
    }

    pub fn field(&self, index: usize) -> Field<'a> {
        Field::listed(&self.items[index], self.name, Some(index))
    }

    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        (0..self.items.len()).map(move |index| self.field(index))
    }

    /// The index that a value gives, if the list is that long.
    pub fn index(&self, reference: Field<'_>) -> Result<usize, Fault> {
        let (list, index, count) = (self.name, reference.count()? as usize, self.items.len());
        if index < count { Ok(index) } else { Err(reference.fault(Problem::NoSuchItem { list, index, count }.into())) }
    }

    pub fn item(&self, reference: Field<'_>) -> Result<Table<'a>, Fault> {
        self.field(self.index(reference)?).object()
    }
}

/// The value at the end of some keys. Unlike a field, it borrows nothing on the way there.
pub(in crate::scene::gltf) fn within<'a>(node: &'a Node<'a>, keys: &[&str]) -> Option<&'a Node<'a>> {
    keys.iter().try_fold(node, |node, key| {
        let Value::Table(entries) = &node.value else { return None };
        entries
            .iter()
            .find(|entry| entry.key == *key)
            .map(|entry| &entry.node)
            .filter(|it| !matches!(it.value, Value::Null))
    })
}
