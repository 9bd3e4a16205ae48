//! A whole body, as it is kept while it rests or is edited.

use std::sync::Arc;

use serde::Serialize;

use super::{Body, Tagged};
use crate::body::{Definition, Motion};
use crate::character::Stance;
use crate::digest::IfAny;
use crate::soft::SoftRecord;
use crate::vehicle::VehicleRecord;
use crate::water::{Water, Wave};

#[derive(Clone)]
pub(crate) struct Record {
    pub definition: Arc<Definition>,
    pub motion: Motion,
    /// Its [attachments](super::Attachment).
    pub stance: Option<Box<Stance>>,
    pub vehicle: Option<Box<VehicleRecord>>,
    pub water: Option<Box<Tagged<Water>>>,
    pub wave: Option<Box<Tagged<Wave>>>,
    pub soft: Option<Box<SoftRecord>>,
}

impl Record {
    /// With no attachments.
    pub fn new(definition: Arc<Definition>, motion: Motion) -> Self {
        Self { definition, motion, stance: None, vehicle: None, water: None, wave: None, soft: None }
    }

    /// Whether the body takes part in the simulation.
    pub fn is_present(&self) -> bool {
        Body::of_record(self).is_present()
    }

    /// What a hash covers of the body.
    pub fn described(&self) -> impl Serialize + PartialEq {
        (
            &self.definition.digest,
            &self.motion,
            IfAny(self.stance.as_deref()),
            Body::of_record(self).described_attachments(),
        )
    }
}
