//! The keys of a filter, and the `group` list to which they refer.

use std::collections::BTreeMap;

use samestep::{Filter, PairTable};

use super::document::Value;
use super::error::{Cause, Fault};
use super::field::Field;
use super::keys::Table;

pub(super) const KEYS: &[&str] = &["layers", "mask", "group", "member"];
/// Of a layer, or of a member of a group: each is a bit of a `u64`.
const LAST_BIT: u8 = 63;

/// By name: each group's place in the list, and its table.
#[derive(Default)]
pub(super) struct Groups(BTreeMap<String, (usize, PairTable)>);

impl Groups {
    pub fn read(list: Field<'_>) -> Result<Self, Fault> {
        let mut groups = BTreeMap::new();
        for (index, item) in list.sections()?.enumerate() {
            let group = item.table(&["name", "ignore"])?;
            let (name, table) = (group.need("name")?, pair_table(group.need("ignore")?)?);
            if let Some((earlier, _)) = groups.insert(name.name()?.to_owned(), (index, table)) {
                return Err(name.fault(Cause::DuplicateName("group", earlier)));
            }
        }
        Ok(Self(groups))
    }

    /// A table of nothing but a filter.
    pub fn filter(&self, field: Field<'_>) -> Result<Filter, Fault> {
        self.filter_among(&field.table(KEYS)?)
    }

    /// The filter in a table that has other keys too.
    pub fn filter_among(&self, table: &Table<'_>) -> Result<Filter, Fault> {
        let usual = Filter::default();
        let filter = Filter::new(
            table.read("layers", layers)?.unwrap_or(usual.layers()),
            table.read("mask", layers)?.unwrap_or(usual.mask()),
        );
        match (table.get("group"), table.get("member")) {
            (None, None) => Ok(filter),
            (None, Some(member)) => Err(member.fault(Cause::Missing("a \"group\" beside it".to_owned()))),
            (Some(name), member) => {
                let (index, pairs) = name.look_up("group", &self.0)?;
                Ok(filter.group(*index as u64, member.map_or(Ok(0), bit)?, pairs))
            }
        }
    }
}

/// A list of layers, as bits.
pub(super) fn layers(list: Field<'_>) -> Result<u64, Fault> {
    let items = list.items().map_err(|_| list.expected("a list of layers, such as [0, 2]"))?;
    items.map(bit).try_fold(0, |bits, layer| Ok(bits | 1 << layer?))
}

fn bit(field: Field<'_>) -> Result<u8, Fault> {
    field.whole(LAST_BIT.into()).map(|number| number as u8)
}

fn pair_table(field: Field<'_>) -> Result<PairTable, Fault> {
    match &field.node.value {
        Value::Text(word) if word == "all" => Ok(PairTable::ignoring_all()),
        Value::List(_) => field.items()?.try_fold(PairTable::new(), |table, pair| {
            let [a, b] = pair.numbers(bit)?;
            table.ignore(a, b).map_err(|error| pair.refusal(error))
        }),
        _ => Err(field.expected("a list of pairs of members, or \"all\"")),
    }
}
