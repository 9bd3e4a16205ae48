//! The bones of a ragdoll: its own list, or those of a humanoid.

use samestep::ragdoll::{Bone, Ragdoll};
use samestep::{ColliderDef, Error};

use crate::scene::context::Context;
use crate::scene::error::{Cause, Fault};
use crate::scene::field::Field;
use crate::scene::joint::{self, kinds};
use crate::scene::keys::Table;
use crate::scene::material;

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "parent", "pivot", "end", "radius", "shape", "position", "rotation",
    "joint", "axis", "normal", "torque", "mass",
];
const DEFAULT_HEIGHT: f32 = 1.75;
const DEFAULT_MASS: f32 = 70.0;

pub(super) fn read(ragdoll: &Table<'_>, context: &mut Context<'_>) -> Result<Ragdoll, Fault> {
    ragdoll.exclusive(&["height", "bones"])?;
    let mass = ragdoll.read("mass", Field::number)?.unwrap_or(DEFAULT_MASS);
    let bones = match ragdoll.get("bones") {
        Some(list) => list.sections()?.map(|item| bone(&item.table(KEYS)?, context)).collect::<Result<_, _>>()?,
        None => {
            let height = ragdoll.read("height", Field::number)?.unwrap_or(DEFAULT_HEIGHT);
            Bone::humanoid(height, mass).map_err(|error| ragdoll.refusal(error))?
        }
    };
    let (material, filter) = (material::among(ragdoll, Default::default())?, context.groups.filter_among(ragdoll)?);
    let fitted = |bone: Bone| bone.with_collider(|collider| collider.material(material).filter(filter));
    Ragdoll::new(bones.into_iter().map(fitted), mass).map_err(|error| blame(ragdoll, error))
}

fn bone(table: &Table<'_>, context: &mut Context<'_>) -> Result<Bone, Fault> {
    let (name, pivot) = (table.need("name")?.name()?, table.need("pivot")?.vector()?);
    [["radius", "shape"], ["end", "position"], ["end", "rotation"]]
        .iter()
        .try_for_each(|keys| table.exclusive(keys))?;
    let mut bone = match table.one_of(&["end", "shape"])? {
        (0, end) => Bone::capsule(name, pivot, end.vector()?, table.need("radius")?.number()?)
            .map_err(|error| table.refusal(error))?,
        (_, shape) => {
            let position = table.read("position", Field::vector)?.unwrap_or(pivot);
            let collider = ColliderDef::new(context.shapes.read(shape)?).position(position);
            Bone::new(name, pivot, table.apply(collider, "rotation", Field::rotation, ColliderDef::rotation)?)
        }
    };
    bone = table.apply(bone, "parent", Field::text, Bone::parent)?;
    bone = table.apply(bone, "joint", |joint| Ok(kinds::read(joint, &[])?.0), Bone::joint)?;
    bone = table.apply(bone, "axis", Field::direction, Bone::axis)?;
    bone = table.apply(bone, "normal", Field::direction, Bone::normal)?;
    bone = table.apply(bone, "torque", Field::number, Bone::torque)?;
    table.apply(bone, "mass", Field::number, Bone::mass)
}

/// Places a refused figure in the bone that the engine names, unless the fault is in a key that all bones share.
fn blame(ragdoll: &Table<'_>, error: Error) -> Fault {
    let Error::Bone { index, cause, .. } = error else { return ragdoll.refusal(error) };
    let list = ragdoll.get("bones");
    match list.as_ref().and_then(|list| list.items().ok()?.nth(index)) {
        Some(bone) if matches!(*cause, Error::NotATree { .. }) => bone.fault(Cause::Refused(*cause)),
        Some(bone) => joint::search(&bone, &cause).unwrap_or_else(|| bone.refusal_beside(ragdoll, *cause)),
        None => ragdoll.refusal(*cause),
    }
}
