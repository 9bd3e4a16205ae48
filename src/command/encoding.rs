//! Commands as bytes and as named fields, derived from their one list.
//!
//! A command's bytes are its name and then its operands. So no other command's bytes change when one joins the list.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::body::{Controller, Fitting, Nature, Size};
use crate::geometry::StoredShape;
use crate::math::{Position, Quat, Vec3};
use crate::{BodyDef, ColliderDef, Error, Shape, ShapeStore};

pub(super) const UNDECODABLE: Error = Error::Damaged { what: "command", cause: "it does not decode" };

/// A field of a command. Only one that holds a shape needs more than `Serialize` and `Deserialize`.
pub(super) trait Operand: Sized {
    type Stored: Serialize + DeserializeOwned;

    fn store(&self, shapes: &mut ShapeStore) -> Self::Stored;
    fn load(stored: Self::Stored, shapes: &ShapeStore) -> Result<Self, Error>;

    fn write(&self, bytes: &mut Vec<u8>, shapes: &mut ShapeStore) {
        postcard::to_io(&self.store(shapes), bytes).expect("the engine's types have known lengths");
    }

    fn read(bytes: &mut &[u8], shapes: &ShapeStore) -> Result<Self, Error> {
        Self::load(take(bytes)?, shapes)
    }
}

impl<T: Clone + Serialize + DeserializeOwned> Operand for T {
    type Stored = Self;

    fn store(&self, _: &mut ShapeStore) -> Self {
        self.clone()
    }

    fn load(stored: Self, _: &ShapeStore) -> Result<Self, Error> {
        Ok(stored)
    }
}

impl Operand for Shape {
    type Stored = StoredShape;

    fn store(&self, shapes: &mut ShapeStore) -> StoredShape {
        shapes.store(self)
    }

    fn load(stored: StoredShape, shapes: &ShapeStore) -> Result<Self, Error> {
        shapes.load(stored)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredCollider {
    shape: StoredShape,
    fitting: Fitting,
}

impl Operand for ColliderDef {
    type Stored = StoredCollider;

    fn store(&self, shapes: &mut ShapeStore) -> StoredCollider {
        StoredCollider { shape: shapes.store(&self.shape), fitting: self.fitting.clone() }
    }

    fn load(stored: StoredCollider, shapes: &ShapeStore) -> Result<Self, Error> {
        Ok(Self { shape: shapes.load(stored.shape)?, fitting: stored.fitting })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredBodyDef {
    key: Option<u64>,
    position: Position,
    rotation: Quat,
    velocity: Vec3,
    angular_velocity: Vec3,
    nature: Nature,
    colliders: Vec<StoredCollider>,
    character: Option<(Size, Controller)>,
}

impl Operand for BodyDef {
    type Stored = StoredBodyDef;

    fn store(&self, shapes: &mut ShapeStore) -> StoredBodyDef {
        let Self { key, position, rotation, velocity, angular_velocity, size, controller, .. } = *self;
        let (nature, character) = (self.nature.clone(), size.zip(Some(controller.unwrap_or_default())));
        let colliders = self.colliders.iter().map(|collider| collider.store(shapes)).collect();
        StoredBodyDef { key, position, rotation, velocity, angular_velocity, nature, colliders, character }
    }

    fn load(stored: StoredBodyDef, shapes: &ShapeStore) -> Result<Self, Error> {
        let StoredBodyDef { key, position, rotation, velocity, angular_velocity, nature, colliders, character } =
            stored;
        let colliders =
            colliders.into_iter().map(|stored| ColliderDef::load(stored, shapes)).collect::<Result<_, _>>()?;
        let (size, controller) = character.unzip();
        Ok(Self { key, position, rotation, velocity, angular_velocity, nature, colliders, size, controller })
    }
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Error> {
    let (stored, rest) = postcard::take_from_bytes(bytes).map_err(|_| UNDECODABLE)?;
    *bytes = rest;
    Ok(stored)
}

macro_rules! encoding {
    ($($variant:ident { $($field:ident)* })*) => {
        const _: () = {
            use $crate::inspect::{Field, fields, find_bodies};
            use $crate::command::encoding::{Operand, UNDECODABLE};
            use $crate::ShapeStore;

            impl Command {
                /// The name of its variant.
                pub fn name(&self) -> &'static str {
                    match self {
                        Self::Spawn(_) => "Spawn",
                        $(Self::$variant { .. } => stringify!($variant),)*
                    }
                }

                /// The bodies that it names, by their ids or their colliders'. A spawn names its key.
                pub fn bodies(&self) -> Vec<BodyId> {
                    let (shapes, mut found) = (&mut ShapeStore::default(), Vec::new());
                    match self {
                        Self::Spawn(body) => found.extend(body.key.map(BodyId::from_key)),
                        $(Self::$variant { $($field),* } => { $(find_bodies(&$field.store(shapes), &mut found);)* })*
                    }
                    found
                }

                /// Its operands, by name.
                pub fn fields(&self) -> Vec<Field> {
                    let shapes = &mut ShapeStore::default();
                    match self {
                        Self::Spawn(body) => fields("", &body.store(shapes)),
                        $(Self::$variant { $($field),* } => {
                            [$(fields(stringify!($field), &$field.store(shapes))),*].concat()
                        })*
                    }
                }

                /// The command as bytes, which are the same on every platform. Its geometry goes to `shapes`. They
                /// carry no version or checksum: that is for the file or the packet that holds them.
                ///
                /// ```
                /// use samestep::{BodyId, Command, ShapeStore};
                ///
                /// let mut shapes = ShapeStore::default();
                /// let bytes = Command::Wake { body: BodyId::from_key(7) }.to_bytes(&mut shapes);
                /// assert_eq!(Command::from_bytes(&bytes, &shapes)?.name(), "Wake");
                /// # Ok::<(), samestep::Error>(())
                /// ```
                pub fn to_bytes(&self, shapes: &mut ShapeStore) -> Vec<u8> {
                    let mut bytes = Vec::with_capacity(64);
                    self.name().to_owned().write(&mut bytes, shapes);
                    match self {
                        Self::Spawn(body) => body.write(&mut bytes, shapes),
                        $(Self::$variant { $($field),* } => { $($field.write(&mut bytes, shapes);)* })*
                    }
                    bytes
                }

                /// Reads what [`Self::to_bytes`] wrote. The bytes need not be trusted: like any command, it is checked
                /// when it is applied.
                ///
                /// # Errors
                /// [`Error::Damaged`], [`Error::UnknownCommand`], [`Error::MissingShape`], or the error of a
                /// shape's constructor.
                pub fn from_bytes(mut bytes: &[u8], shapes: &ShapeStore) -> Result<Self, Error> {
                    $crate::float_mode::check()?;
                    let name = String::read(&mut bytes, shapes)?;
                    let command = match name.as_str() {
                        "Spawn" => Self::Spawn(Operand::read(&mut bytes, shapes)?),
                        $(stringify!($variant) => Self::$variant { $($field: Operand::read(&mut bytes, shapes)?),* },)*
                        _ => return Err(Error::UnknownCommand { name: name.chars().take(60).collect() }),
                    };
                    if bytes.is_empty() { Ok(command) } else { Err(UNDECODABLE) }
                }
            }
        };
    };
}

pub(super) use encoding;
