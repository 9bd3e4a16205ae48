//! Commands that fill or drain a body's sensors, or put one body in a wave.

use crate::body::check_position;
use crate::math::{Position, Vec3};
use crate::state::{Record, Tagged};
use crate::water::{Water, Wave};
use crate::{BodyId, Error, Snapshot};

impl Snapshot {
    pub(super) fn set_water(&mut self, id: BodyId, water: Option<Water>) -> Result<(), Error> {
        let (body, water) = (self.body(id)?, water.map(Water::checked).transpose()?);
        if water == body.water() {
            return Ok(());
        }
        if water.is_some() && body.definition.is_mover() {
            return Err(Error::WrongKind { kind: body.kind(), refused: "water" });
        }
        if water.is_some() && !body.definition.parts.iter().any(|part| part.fitting.is_sensor) {
            return Err(Error::NoSensor { body: id });
        }
        self.put(Record { water: water.map(|value| Box::new(Tagged { id, value })), ..self.copy(id)? });
        Ok(())
    }

    pub(super) fn apply_wave(&mut self, id: BodyId, water: Water, point: Position, normal: Vec3) -> Result<(), Error> {
        let body = self.body(id)?;
        if !body.definition.is_dynamic() {
            return Err(Error::WrongKind { kind: body.kind(), refused: "wave" });
        }
        let value = Wave { water, point: check_position(point)? - body.position(), normal }.checked()?;
        self.put(Record { wave: Some(Box::new(Tagged { id, value })), ..self.copy(id)? });
        Ok(())
    }
}
