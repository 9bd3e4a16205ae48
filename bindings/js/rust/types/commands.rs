//! Commands, derived from the engine's own list of them.

use samestep::character::Controller;
use samestep::joint::{Dof, Frame, JointDef, JointKind, Limits, Motor};
use samestep::math::{Position, Quat, Vec3};
use samestep::soft::{Pin, SoftDef};
use samestep::vehicle::{Controls, VehicleDef};
use samestep::water::Water;
use samestep::{
    BodyDef, BodyId, BodyKind, ColliderDef, ColliderId, Command, Filter, HeightfieldEdit, Inertia, JointId, Locks,
    Material, Shape,
};
use wasm_bindgen::JsValue;

use crate::boundary::{FromJs, Thrown};
#[cfg(test)]
use crate::boundary::{Member, Module};

macro_rules! derive {
    ($(
        $(#[doc = $doc:literal])*
        $variant:ident $(=> $method:ident)? { $(#[doc = $field_doc:literal] $field:ident $how:ident $type:ty,)* }
    )*) => {
        impl FromJs for Command {
            fn from_js(value: &JsValue) -> Thrown<Self> {
                const READERS: &[fn(&JsValue) -> Thrown<Command>] = &[
                    |value| Ok(Command::Spawn(names!(body).pick(value)?.take::<BodyDef>()?)),
                    $(|value| {
                        let mut fields = names!($($field)*).pick(value)?;
                        Ok(Command::$variant { $($field: fields.take::<$type>()?),* })
                    },)*
                ];
                let (index, operands) = names!(Spawn $($variant)*).untag(value)?;
                READERS[index](&operands)
            }

            #[cfg(test)]
            fn accepted(module: &mut Module) -> String {
                let commands = vec![
                    (Member::new("Spawn", String::new()).doc(&["Adds a body."]), vec![
                        Member::new("body", BodyDef::accepted(module)),
                    ]),
                    $((Member::new(stringify!($variant), String::new()).doc(&[$($doc),*]), vec![
                        $(Member::new(stringify!($field), <$type>::accepted(module)).doc(&[$field_doc])),*
                    ]),)*
                ];
                module.commands(commands)
            }
        }
    };
}

samestep::__with_commands!(derive);
