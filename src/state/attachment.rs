//! What only some bodies have. The awake ones lie in a list of their own kind, sorted by their bodies' ids, and the
//! others in their bodies' records. A new kind takes a line in each of the two lists here.

use serde::{Deserialize, Serialize};

use super::{Awake, Record};
use crate::BodyId;
use crate::character::Stance;
use crate::soft::SoftRecord;
use crate::vehicle::VehicleRecord;
use crate::water::{Water, Wave};

pub(crate) trait Attachment: Clone + PartialEq {
    fn body(&self) -> BodyId;
    fn list(awake: &Awake) -> &Vec<Self>;
    fn list_mut(awake: &mut Awake) -> &mut Vec<Self>;
    fn held(record: &Record) -> Option<&Self>;
    fn held_mut(record: &mut Record) -> &mut Option<Box<Self>>;

    /// Where a body's is, or else where it would go.
    #[inline]
    fn place(list: &[Self], body: BodyId) -> Result<usize, usize> {
        list.binary_search_by_key(&body, Self::body)
    }

    #[inline]
    fn of(list: &[Self], body: BodyId) -> Option<&Self> {
        Self::place(list, body).ok().map(|place| &list[place])
    }
}

/// Plain data, as an attachment.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tagged<T> {
    pub id: BodyId,
    pub value: T,
}

macro_rules! attachments {
    ($($kind:ty: $list:ident, $field:ident;)*) => {$(
        impl Attachment for $kind {
            #[inline]
            fn body(&self) -> BodyId {
                self.id
            }

            #[inline]
            fn list(awake: &Awake) -> &Vec<Self> {
                &awake.$list
            }

            #[inline]
            fn list_mut(awake: &mut Awake) -> &mut Vec<Self> {
                &mut awake.$list
            }

            #[inline]
            fn held(record: &Record) -> Option<&Self> {
                record.$field.as_deref()
            }

            #[inline]
            fn held_mut(record: &mut Record) -> &mut Option<Box<Self>> {
                &mut record.$field
            }
        }
    )*};
}

attachments! {
    Stance: stances, stance;
    VehicleRecord: vehicles, vehicle;
    Tagged<Water>: waters, water;
    Tagged<Wave>: waves, wave;
    SoftRecord: softs, soft;
}

/// Does the same for each kind of attachment, by a name that stands for it.
macro_rules! each_attachment {
    ($kind:ident => $work:expr) => {
        $crate::state::each_attachment!($kind => $work;
            $crate::character::Stance,
            $crate::vehicle::VehicleRecord,
            $crate::state::Tagged<$crate::water::Water>,
            $crate::state::Tagged<$crate::water::Wave>,
            $crate::soft::SoftRecord
        )
    };
    ($kind:ident => $work:expr; $($type:ty),*) => {{$({
        type $kind = $type;
        $work;
    })*}};
}

pub(crate) use each_attachment;
