//! What each body at a tick is called, and what it is.

use samestep_replay::is_hidden;
use samestep_replay::recording::unnamed;
use std::collections::BTreeMap;

use samestep::{Body, BodyId, BodyKind, Snapshot};

/// A longer name is cut.
const MOST_LETTERS: usize = 120;

/// In id order.
#[derive(Default, PartialEq)]
pub struct Roster(pub Vec<Member>);

#[derive(PartialEq)]
pub struct Member {
    pub id: BodyId,
    pub role: Role,
    pub name: String,
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Static,
    Kinematic,
    Dynamic,
    Character,
    Vehicle,
    Soft,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Static, Self::Kinematic, Self::Dynamic, Self::Character, Self::Vehicle, Self::Soft];

    pub fn of(body: Body<'_>) -> Self {
        match body.kind() {
            BodyKind::Static => Self::Static,
            BodyKind::Kinematic => Self::Kinematic,
            BodyKind::Character => Self::Character,
            BodyKind::Soft => Self::Soft,
            _ if body.vehicle().is_some() => Self::Vehicle,
            _ => Self::Dynamic,
        }
    }

    pub fn name(self) -> &'static str {
        ["static", "kinematic", "dynamic", "character", "vehicle", "soft"][self as usize]
    }
}

impl Roster {
    /// Of the bodies that any of the states has. Each comes with the names that its file gives.
    pub fn of<'a>(states: impl Iterator<Item = (&'a Snapshot, &'a BTreeMap<BodyId, String>)>) -> Self {
        let mut members = Vec::new();
        for (state, given) in states {
            members.extend(state.bodies().map(|body| {
                let (id, name) = (body.id(), given.get(&body.id()).map_or(body.name(), String::as_str));
                Member {
                    id,
                    role: Role::of(body),
                    name: if name.is_empty() { unnamed(id.key(), id.to_bits()) } else { printable(name) },
                }
            }));
        }
        members.sort_by_key(|member| member.id);
        members.dedup_by_key(|member| member.id);
        Self(members)
    }

    pub fn name(&self, body: BodyId) -> String {
        self.0
            .binary_search_by_key(&body, |it| it.id)
            .map_or_else(|_| unnamed(body.key(), body.to_bits()), |place| self.0[place].name.clone())
    }

    pub fn find(&self, name: &str) -> Option<BodyId> {
        let name = printable(name);
        self.0.iter().find(|member| member.name == name).map(|member| member.id)
    }

    pub fn has(&self, role: Role) -> bool {
        self.0.iter().any(|member| member.role == role)
    }

    /// The places of the bodies whose names hold some text, in any case. One with just that name comes first.
    pub fn search(&self, text: &str) -> Vec<usize> {
        let text = text.trim().to_lowercase();
        let holds = |place: &usize| text.is_empty() || self.0[*place].name.to_lowercase().contains(&text);
        let mut places = Vec::from_iter((0..self.0.len()).filter(holds));
        places.sort_by_key(|&place| self.0[place].name.len() != text.len());
        places
    }
}

/// Text from a file, as one short line that is safe in a label or a window's title.
pub fn printable(text: &str) -> String {
    text.chars().take(MOST_LETTERS).map(|letter| if is_hidden(letter) { '?' } else { letter }).collect()
}
