//! What commands have changed since the last step. It covers the rest of the state until the next step folds it in.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::JointRecord;
use super::edited::EditedBodies;
use crate::dynamics::Load;
use crate::{BodyId, JointId};

#[derive(Clone, Default)]
pub(crate) struct Edits {
    pub bodies: EditedBodies,
    /// What each edited joint is now, or nothing if it is removed.
    pub joints: BTreeMap<JointId, Option<JointRecord>>,
    pub inputs: Inputs,
}

/// What holds for the next step alone.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inputs {
    pub loads: BTreeMap<BodyId, Load>,
    /// Static bodies whose colliders were changed where they rest, so that their manifolds are out of date.
    pub reshaped: BTreeSet<BodyId>,
    /// Whether every sleeper is to wake, as when gravity changes.
    pub wakes_all: bool,
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty() && self.joints.is_empty() && self.inputs.is_empty()
    }

    /// Without what concerns only other bodies and joints than these, which ascend.
    pub fn only(&self, bodies: &[BodyId], joints: &[JointId]) -> Self {
        let loads = among(&self.inputs.loads, bodies).collect();
        Self {
            bodies: among(&self.bodies, bodies).collect(),
            joints: among(&self.joints, joints).collect(),
            inputs: Inputs { loads, reshaped: self.inputs.reshaped.clone(), ..self.inputs },
        }
    }
}

impl Inputs {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

fn among<K: Copy + Ord, V: Clone>(map: &BTreeMap<K, V>, keys: &[K]) -> impl Iterator<Item = (K, V)> {
    keys.iter().filter_map(|key| Some((*key, map.get(key)?.clone())))
}
