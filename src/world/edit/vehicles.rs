//! Commands that make, tune or drive a vehicle. One that changes nothing wakes nothing.

use std::sync::Arc;

use crate::state::Record;
use crate::vehicle::{Controls, VehicleDef, VehicleDefinition, VehicleRecord};
use crate::{BodyId, Error, Snapshot};

impl Snapshot {
    pub(super) fn set_vehicle(&mut self, id: BodyId, def: &VehicleDef) -> Result<(), Error> {
        let body = self.body(id)?;
        if !body.definition.is_dynamic() {
            return Err(Error::WrongKind { kind: body.kind(), refused: "wheels" });
        }
        let (definition, old) = (VehicleDefinition::new(def.clone())?, body.attachment::<VehicleRecord>());
        if old.is_some_and(|old| old.definition.digest == definition.digest) {
            return Ok(());
        }
        let vehicle = VehicleRecord::new(Arc::new(definition), body.motion, old.map(|old| &old.running));
        self.put(Record { vehicle: Some(Box::new(vehicle)), ..self.copy(id)? });
        Ok(())
    }

    pub(super) fn remove_vehicle(&mut self, id: BodyId) -> Result<(), Error> {
        self.vehicle(id)?;
        self.put(Record { vehicle: None, ..self.copy(id)? });
        Ok(())
    }

    pub(super) fn drive(&mut self, id: BodyId, controls: Controls) -> Result<(), Error> {
        let (old, controls) = (self.vehicle(id)?.controls(), controls.checked()?);
        if controls == old { Ok(()) } else { self.edit_vehicle(id, |vehicle| vehicle.running.controls = controls) }
    }

    pub(super) fn set_gear(&mut self, id: BodyId, gear: i32) -> Result<(), Error> {
        let vehicle = self.vehicle(id)?;
        vehicle.def().gearbox.check_gear(gear)?;
        if gear == vehicle.gear() {
            return Ok(());
        }
        self.edit_vehicle(id, |vehicle| vehicle.running.shift(&vehicle.definition.def.gearbox, gear))
    }

    fn edit_vehicle(&mut self, id: BodyId, change: impl FnOnce(&mut VehicleRecord)) -> Result<(), Error> {
        let mut record = self.copy(id)?;
        record.vehicle.as_deref_mut().map(change);
        self.put(record);
        Ok(())
    }
}
