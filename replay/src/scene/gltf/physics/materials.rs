//! `physicsMaterials`.

use samestep::{Combine, Material};

use super::amount;
use crate::scene::error::Fault;
use crate::scene::field::Field;
use crate::scene::gltf::Warning;
use crate::scene::gltf::file::{File, List, PHYSICS};

const KEYS: &[&str] = &["staticFriction", "dynamicFriction", "restitution", "frictionCombine", "restitutionCombine"];
/// The engine ranks these four as the specification does.
const COMBINES: [(&str, Combine); 4] = [
    ("average", Combine::OverridingAverage),
    ("minimum", Combine::OverridingMin),
    ("maximum", Combine::Max),
    ("multiply", Combine::Multiply),
];
/// Blender leaves an average unwritten. It gives way to all four, as it must in the specification's tests.
const UNWRITTEN: Combine = Combine::Average;
const DEFAULT_FRICTION: f32 = 0.6;
const MOST_FRICTION: f32 = 100.0;

pub(super) struct Materials<'a> {
    list: List<'a>,
    /// Each with what to tell of the nodes that use it.
    all: Vec<(Material, Vec<Warning>)>,
}

impl<'a> Materials<'a> {
    pub fn read(file: &File<'a>) -> Result<Self, Fault> {
        let list = List::of_extension(file.top, PHYSICS, "physicsMaterials")?;
        Ok(Self { list, all: list.fields().map(|field| material(file, field)).collect::<Result<_, _>>()? })
    }

    pub fn get(&self, file: &File<'_>, reference: Option<Field<'_>>) -> Result<Material, Fault> {
        let Some(reference) = reference else { return Ok(default()) };
        let (material, warnings) = &self.all[self.list.index(reference)?];
        warnings.iter().for_each(|warning| file.warn(reference, warning.clone()));
        Ok(*material)
    }
}

fn default() -> Material {
    Material::default().friction(DEFAULT_FRICTION).combine_friction(UNWRITTEN).combine_restitution(UNWRITTEN)
}

fn material(file: &File<'_>, field: Field<'_>) -> Result<(Material, Vec<Warning>), Fault> {
    let (table, mut material, mut warnings) = (file.object(field, KEYS)?, default(), Vec::new());
    let coefficients =
        [("dynamicFriction", &mut material.friction, MOST_FRICTION), ("restitution", &mut material.restitution, 1.0)];
    for (key, coefficient, most) in coefficients {
        table.set(key, amount, coefficient)?;
        if *coefficient > most {
            *coefficient = most;
            warnings.push(Warning::Lowered(key, most));
        }
    }
    // The specification has an engine with one coefficient take the dynamic one.
    if table.read("staticFriction", amount)?.is_some_and(|friction| friction != material.friction) {
        warnings.push(Warning::StaticFriction);
    }
    let combine = |word: Field<'_>| word.choice("way to combine", COMBINES);
    material = table.apply(material, "frictionCombine", combine, Material::combine_friction)?;
    Ok((table.apply(material, "restitutionCombine", combine, Material::combine_restitution)?, warnings))
}
