//! The fields that are shown and plotted for a body. Those of other kinds of body have no value.

use samestep::inspect::Value;
use samestep::{Body, Snapshot};

type Reader = fn(&Snapshot, Body<'_>) -> Option<Value>;

macro_rules! fields {
    ($state:ident, $body:ident; $($name:literal => $variant:ident($value:expr),)*) => {
        [$(($name, |$state, $body| {
            let _ = $state;
            Some(Value::$variant($value))
        }),)*]
    };
}

pub const FIELDS: &[(&str, Reader)] = &fields! { state, body;
    "position.x" => Coordinate(body.position().x),
    "position.y" => Coordinate(body.position().y),
    "position.z" => Coordinate(body.position().z),
    "rotation.x" => F32(body.rotation().to_array()[0]),
    "rotation.y" => F32(body.rotation().to_array()[1]),
    "rotation.z" => F32(body.rotation().to_array()[2]),
    "rotation.w" => F32(body.rotation().to_array()[3]),
    "velocity.x" => F32(body.velocity().x),
    "velocity.y" => F32(body.velocity().y),
    "velocity.z" => F32(body.velocity().z),
    "speed" => F32(body.velocity().length()),
    "angular_velocity.x" => F32(body.angular_velocity().x),
    "angular_velocity.y" => F32(body.angular_velocity().y),
    "angular_velocity.z" => F32(body.angular_velocity().z),
    "mass" => F32(body.mass()),
    "is_asleep" => Bool(body.is_asleep()),
    "is_grounded" => Bool(state.character(body.id()).ok()?.body().is_grounded()),
    "height" => F32(state.character(body.id()).ok()?.height()),
    "throttle" => F32(body.vehicle()?.controls().throttle),
    "steering" => F32(body.vehicle()?.controls().steering),
    "rpm" => F32(body.vehicle()?.rpm()),
    "gear" => Integer(body.vehicle()?.gear().into()),
    "volume" => F32(body.soft_body().filter(|soft| !soft.def().triangles.is_empty())?.volume()),
    "density" => F32(body.water()?.density),
};

/// A value as a plot takes it.
pub fn number(value: &Value) -> Option<f64> {
    match *value {
        Value::Bool(flag) => Some(flag.into()),
        Value::Integer(integer) => Some(integer as f64),
        _ => value.to_f64(),
    }
}
