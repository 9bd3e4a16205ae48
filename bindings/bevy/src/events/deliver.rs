//! Names the entities in a step's events, and sends them.

use std::sync::Arc;

use bevy::prelude::*;
use samestep::{BodyId, ColliderId, Event as Happening, JointId, Touch};

use super::repeats::Repeats;
use super::{
    ContactBegan, ContactEnded, FellAsleep, Frozen, Impact, JointBroke, Notice, Part, SensorEntered, SensorExited,
    Woke, Writers, has_observers,
};
use crate::sync::JointLink;
use crate::{Joint, Physics, RigidBody, ToBevy, kept};

/// One of a step's events, with the entities of its two sides.
#[derive(Clone, Copy)]
struct Letter {
    event: Happening,
    sides: [Option<Part>; 2],
    is_repeat: bool,
}

/// All entities are named, and all messages written, before any observer can change anything.
pub(crate) fn deliver(world: &mut World) -> Result {
    let is_observed = has_observers(world);
    for letter in kept::run(world, write_messages, is_observed)? {
        match (letter.event, letter.sides[0]) {
            (Happening::Broken { joint, .. }, Some(part)) => disable_joint(world, part.body, joint),
            (Happening::Removed { body, .. }, Some(part)) => disown(world, part.body, body),
            _ => {}
        }
        send(world, letter);
    }
    world.flush();
    Ok(())
}

/// Returns the events that may need more than a message.
fn write_messages(
    In(mut is_observed): In<bool>,
    mut physics: ResMut<Physics>,
    mut repeats: Option<ResMut<Repeats>>,
    mut writers: Writers,
) -> Vec<Letter> {
    repeats.iter_mut().for_each(|repeats| repeats.begin(physics.world.tick()));
    let mut letters = Vec::new();
    for &event in physics.world.events() {
        let is_repeat = repeats.as_mut().is_some_and(|repeats| repeats.is_repeat(&event));
        let letter = Letter { event, sides: sides(&physics, &event), is_repeat };
        send(&mut writers, letter);
        // Changing the entity may run code that adds the first observer.
        is_observed |= matches!(event, Happening::Broken { .. } | Happening::Removed { .. });
        if is_observed {
            letters.push(letter);
        }
    }
    if !physics.links.departed.is_empty() {
        Arc::make_mut(&mut physics.links).departed.clear();
    }
    letters
}

fn sides(physics: &Physics, event: &Happening) -> [Option<Part>; 2] {
    let links = &physics.links;
    // A key may have gone to another entity since, but what has ended was the old one's.
    let former = |id: ColliderId| links.departed.get(&id).copied().or_else(|| links.part_of(id));
    let alone = |entity: Option<Entity>| [entity.map(|body| Part { body, collider: body }), None];
    match *event {
        Happening::Begin { a, b, .. } | Happening::Hit { a, b, .. } | Happening::Enter { sensor: a, other: b, .. } => {
            [links.part_of(a), links.part_of(b)]
        }
        Happening::End { a, b, .. } | Happening::Exit { sensor: a, other: b, .. } => [former(a), former(b)],
        Happening::Wake { body, .. } | Happening::Sleep { body, .. } | Happening::Frozen { body, .. } => {
            alone(links.entity_of(body))
        }
        Happening::Removed { body, .. } if physics.world.body(body).is_err() => alone(links.entity_of(body)),
        Happening::Broken { joint, .. } => alone(links.entity_of_joint(joint)),
        _ => [None; 2],
    }
}

fn send(audience: &mut impl Audience, Letter { event, sides: [a, b], is_repeat }: Letter) {
    macro_rules! touch {
        ($name:ident, $touch:ident) => {{
            let Touch { point, normal, impulse, speed, .. } = $touch;
            let (point, normal) = (point.to_bevy(), normal.to_bevy());
            let seen_by = |own: Option<Part>, other, normal| {
                let Part { body: entity, collider } = own?;
                Some($name { entity, collider, other, point, normal, impulse, speed, is_repeat })
            };
            audience.tell([seen_by(a, b, normal), seen_by(b, a, -normal)])
        }};
    }
    macro_rules! sense {
        ($name:ident) => {
            audience.tell([a, b].map(|own| Some($name { entity: own?.body, sensor: a, visitor: b, is_repeat })))
        };
    }
    match (event, a.map(|part| part.body)) {
        (Happening::Begin { touch, .. }, _) => touch!(ContactBegan, touch),
        (Happening::End { touch, .. }, _) => touch!(ContactEnded, touch),
        (Happening::Hit { touch, .. }, _) => touch!(Impact, touch),
        (Happening::Enter { .. }, _) => sense!(SensorEntered),
        (Happening::Exit { .. }, _) => sense!(SensorExited),
        (Happening::Wake { .. }, Some(entity)) => audience.tell([Some(Woke { entity, is_repeat })]),
        (Happening::Sleep { .. }, Some(entity)) => audience.tell([Some(FellAsleep { entity, is_repeat })]),
        (Happening::Frozen { .. }, Some(entity)) => audience.tell([Some(Frozen { entity, is_repeat })]),
        (Happening::Broken { force, torque, .. }, Some(entity)) => {
            audience.tell([Some(JointBroke { entity, force: force.to_bevy(), torque: torque.to_bevy(), is_repeat })]);
        }
        _ => {}
    }
}

trait Audience {
    /// Takes an event as each of its sides sees it.
    fn tell<E: Notice, const SIDES: usize>(&mut self, views: [Option<E>; SIDES]);
}

impl Audience for Writers<'_> {
    fn tell<E: Notice, const SIDES: usize>(&mut self, views: [Option<E>; SIDES]) {
        views.into_iter().flatten().take(1).for_each(|view| view.write(self));
    }
}

/// Its observers.
impl Audience for World {
    fn tell<E: Notice, const SIDES: usize>(&mut self, views: [Option<E>; SIDES]) {
        if self.event_key::<E>().is_some() {
            views.into_iter().flatten().for_each(|view| self.trigger(view));
        }
    }
}

/// Makes the component say that its joint is off, so that switching it on again is an edit.
fn disable_joint(world: &mut World, entity: Entity, id: JointId) {
    let links = Arc::make_mut(&mut world.resource_mut::<Physics>().into_inner().links);
    let link =
        links.joint(entity).map(|link| JointLink { id, key: link.key, joint: link.joint.clone().enabled(false) });
    links.set_joint(entity, link);
    if let Some(mut joint) = world.get_mut::<Joint>(entity) {
        joint.is_enabled = false;
    }
}

/// Takes the components of a body that the game removed straight from the world.
fn disown(world: &mut World, entity: Entity, body: BodyId) {
    if world.resource::<Physics>().entity_of(body) == Some(entity)
        && let Ok(mut entity) = world.get_entity_mut(entity)
    {
        entity.remove::<(RigidBody, crate::Collider)>();
    }
}
