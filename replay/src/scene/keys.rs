//! Tables whose keys have been checked: each is known, and given once.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use super::document::Value;
use super::error::{Cause, Fault};
use super::field::Field;
use crate::text::excerpt;

pub(super) struct Table<'a> {
    own: Field<'a>,
    /// Where a key is looked for that the table does not have.
    parent: Option<&'a Field<'a>>,
}

impl<'a> Field<'a> {
    pub fn table(self, known: &[&'static str]) -> Result<Table<'a>, Fault> {
        let Value::Table(entries) = &self.node.value else { return Err(self.expected("a table")) };
        // Both checks stop within one more entry than there are known keys, however long the table.
        for (index, entry) in entries.iter().enumerate() {
            if !known.contains(&&*entry.key) {
                return Err(self.fault_at(entry.key_offset, unknown("key", &entry.key, known)));
            }
            if entries[..index].iter().any(|earlier| earlier.key == entry.key) {
                return Err(self.fault_at(entry.key_offset, Cause::DuplicateKey(entry.key.to_string())));
            }
        }
        Ok(Table { own: self, parent: None })
    }

    /// A table that may have other keys too, as glTF's have. Few are allowed, since each look-up goes through them.
    pub fn object(self) -> Result<Table<'a>, Fault> {
        const MOST_KEYS: usize = 128;
        const LONGEST_KEY: usize = 256;
        let Value::Table(entries) = &self.node.value else { return Err(self.expected("an object")) };
        if entries.len() > MOST_KEYS {
            return Err(self.expected_but(format!("at most {MOST_KEYS} keys"), entries.len()));
        }
        if let Some(entry) = entries.iter().find(|entry| entry.key.len() > LONGEST_KEY) {
            return Err(self.expected_but(format!("keys of at most {LONGEST_KEY} bytes"), entry.key.len()));
        }
        let mut seen = BTreeSet::new();
        match entries.iter().find(|entry| !seen.insert(&entry.key)) {
            Some(entry) => Err(self.fault_at(entry.key_offset, Cause::DuplicateKey(excerpt(&entry.key)))),
            None => Ok(Table { own: self, parent: None }),
        }
    }

    /// What a word stands for.
    pub fn choice<T: Copy>(self, what: &'static str, choices: impl AsRef<[(&'static str, T)]>) -> Result<T, Fault> {
        let (word, choices) = (self.text()?, choices.as_ref());
        let chosen = choices.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning);
        chosen.ok_or_else(|| self.fault(unknown(what, word, &Vec::from_iter(choices.iter().map(|&(name, _)| name)))))
    }

    /// What a name that the user chose stands for.
    pub fn look_up<'m, T>(self, what: &'static str, known: &'m BTreeMap<String, T>) -> Result<&'m T, Fault> {
        meaning(what, self.text()?, known).map_err(|cause| self.fault(cause))
    }

    /// A table whose keys are such names: what each stands for, and its value.
    pub fn named_values<'m, T>(
        &'a self,
        what: &'static str,
        known: &'m BTreeMap<String, T>,
    ) -> Result<Vec<(&'m T, Self)>, Fault> {
        let Value::Table(entries) = &self.node.value else { return Err(self.expected(format!("a table by {what}"))) };
        let mut values = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let fault = |cause| self.fault_at(entry.key_offset, cause);
            if entries[..index].iter().any(|earlier| earlier.key == entry.key) {
                return Err(fault(Cause::DuplicateKey(entry.key.to_string())));
            }
            let named = meaning(what, &entry.key, known).map_err(fault)?;
            values.extend(self.get(&entry.key).map(|value| (named, value)));
        }
        Ok(values)
    }
}

impl<'a> Table<'a> {
    /// This table, with the keys of `parent` wherever it has none of its own.
    pub fn inheriting(&self, parent: &'a Field<'a>) -> Self {
        Self { own: self.own, parent: Some(parent) }
    }

    pub fn get(&'a self, key: &str) -> Option<Field<'a>> {
        self.own.get(key).or_else(|| self.parent?.get(key))
    }

    /// The value of a key that has two spellings.
    pub fn either(&'a self, spellings: [&'static str; 2]) -> Result<Option<Field<'a>>, Fault> {
        self.exclusive(&spellings)?;
        Ok(spellings.into_iter().find_map(|key| self.get(key)))
    }

    pub fn need(&'a self, key: &str) -> Result<Field<'a>, Fault> {
        self.get(key).ok_or_else(|| self.fault(Cause::Missing(format!("\"{key}\""))))
    }

    pub fn read<T>(&'a self, key: &str, read: impl FnOnce(Field<'a>) -> Result<T, Fault>) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose()
    }

    /// Passes `target` through a builder method, if the key is there.
    pub fn apply<B, T>(
        &'a self,
        target: B,
        key: &str,
        read: impl FnOnce(Field<'a>) -> Result<T, Fault>,
        set: impl FnOnce(B, T) -> B,
    ) -> Result<B, Fault> {
        Ok(match self.read(key, read)? {
            Some(value) => set(target, value),
            None => target,
        })
    }

    /// Replaces `target`, if the key is there.
    pub fn set<T>(
        &'a self,
        key: &str,
        read: impl FnOnce(Field<'a>) -> Result<T, Fault>,
        target: &mut T,
    ) -> Result<(), Fault> {
        self.read(key, read).map(|value| value.into_iter().for_each(|value| *target = value))
    }

    pub fn set_numbers<const N: usize>(&'a self, targets: [(&str, &mut f32); N]) -> Result<(), Fault> {
        targets.into_iter().try_for_each(|(key, target)| self.set(key, Field::number, target))
    }

    /// The one of `keys` that the table has.
    pub fn one_of(&'a self, keys: &[&'static str]) -> Result<(usize, Field<'a>), Fault> {
        self.exclusive(keys)?;
        let given = keys.iter().enumerate().find_map(|(index, key)| Some((index, self.get(key)?)));
        given.ok_or_else(|| self.fault(Cause::Missing(format!("one of: {}", keys.join(", ")))))
    }

    /// Refuses a table that has two of `keys`.
    pub fn exclusive(&self, keys: &[&'static str]) -> Result<(), Fault> {
        let mut given = keys.iter().filter_map(|&key| Some((key, self.get(key)?.node.offset)));
        match (given.next(), given.next()) {
            (Some(first), Some(second)) => {
                Err(self.fault_at(first.1.max(second.1), Cause::Conflict(first.0, second.0)))
            }
            _ => Ok(()),
        }
    }
}

impl<'a> Deref for Table<'a> {
    type Target = Field<'a>;

    fn deref(&self) -> &Field<'a> {
        &self.own
    }
}

fn meaning<'m, T>(what: &'static str, name: &str, known: &'m BTreeMap<String, T>) -> Result<&'m T, Cause> {
    known.get(name).ok_or_else(|| {
        let nearest = nearest(name, known.keys().map(String::as_str)).map(excerpt);
        Cause::UnknownName { what, name: excerpt(name), nearest }
    })
}

fn unknown(what: &'static str, found: &str, known: &[&'static str]) -> Cause {
    let nearest = nearest(found, known.iter().copied()).unwrap_or_default();
    Cause::Unknown { what, found: excerpt(found), nearest, known: known.to_vec() }
}

/// The candidate that is most like `word`, whatever its case. Of equals, the first.
fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let scored =
        candidates.map(|candidate| (strsim::jaro_winkler(&word, &excerpt(candidate).to_lowercase()), candidate));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate)
}
