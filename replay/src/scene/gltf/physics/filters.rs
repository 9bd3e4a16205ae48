//! `collisionFilters`. Each named system is one of the engine's layers.
//!
//! Layer 0 is for colliders that name no system, the game's own among them, and a list of names never shuts it out.

use std::collections::{BTreeMap, BTreeSet};

use samestep::Filter;

use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Problem;
use crate::scene::gltf::file::{File, List, PHYSICS};

const KEYS: [&str; 3] = ["collisionSystems", "collideWithSystems", "notCollideWithSystems"];
const UNNAMED: u64 = 1;
const MAX_SYSTEMS: u32 = u64::BITS - 1;

pub(super) struct Filters<'a> {
    list: List<'a>,
    all: Vec<Filter>,
    pub layers: BTreeMap<String, u64>,
}

/// The names under each of the keys.
type Written = [Option<Vec<String>>; 3];

impl<'a> Filters<'a> {
    pub fn read(file: &File<'a>) -> Result<Self, Fault> {
        let list = List::of_extension(file.top, PHYSICS, "collisionFilters")?;
        let (mut written, mut names) = (Vec::<Written>::new(), BTreeSet::new());
        for field in list.fields() {
            let table = file.object(field, &KEYS)?;
            let [own, with, without] =
                KEYS.map(|key| table.read(key, |it| it.list(|name| Ok(name.text()?.to_owned()))));
            let lists = [own?, with?, without?];
            names.extend(lists.iter().flatten().flatten().cloned());
            if names.len() > MAX_SYSTEMS as usize {
                return Err(field.fault(Problem::TooMany("collision systems", MAX_SYSTEMS.into()).into()));
            }
            written.push(lists);
        }
        let layers = layers(names);
        Ok(Self { list, all: written.into_iter().map(|written| filter(written, &layers)).collect(), layers })
    }

    pub fn get(&self, reference: Option<Field<'_>>) -> Result<Filter, Fault> {
        reference.map_or(Ok(Filter::default()), |reference| Ok(self.all[self.list.index(reference)?]))
    }
}

/// Blender's `System_N` is layer N + 1, so that its files agree in one world. Other names take the free layers in order.
fn layers(names: BTreeSet<String>) -> BTreeMap<String, u64> {
    let blenders = (0..MAX_SYSTEMS).map(|number| (format!("System_{number}"), 2 << number));
    let mut layers = BTreeMap::from_iter(blenders.filter(|(name, _)| names.contains(name)));
    let mut taken = layers.values().fold(UNNAMED, |taken, layer| taken | layer);
    for name in names {
        taken |= *layers.entry(name).or_insert_with(|| 1 << taken.trailing_ones());
    }
    layers
}

fn filter(written: Written, layers: &BTreeMap<String, u64>) -> Filter {
    let [own, with, without] = written.map(|names| Some(names?.iter().fold(0, |bits, name| bits | layers[name])));
    let mask = with.map_or(u64::MAX, |with| if with == 0 { 0 } else { with | UNNAMED });
    Filter::new(own.filter(|&own| own != 0).unwrap_or(UNNAMED), mask & !without.unwrap_or(0))
}
