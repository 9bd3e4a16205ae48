//! The components by which a game says what there is. They are plain data: nothing happens until a tick reads them.

/// Builder methods, each of which sets the field of its name.
macro_rules! setters {
    ($($(#[$doc:meta])* $method:ident($value:ident: $type:ty) => $($field:ident).+ = $stored:expr;)*) => {$(
        $(#[$doc])*
        pub fn $method(mut self, $value: $type) -> Self {
            self.$($field).+ = $stored;
            self
        }
    )*};
}

mod body;
mod born;
mod character;
mod collider;
mod joint;
mod vehicle;

pub use body::{Force, Key, RigidBody, Velocity};
pub(crate) use born::Born;
pub use character::{Character, CharacterInput, CharacterState};
pub use collider::Collider;
pub use joint::Joint;
pub use vehicle::{Vehicle, VehicleControls, VehicleState, Wheel};
