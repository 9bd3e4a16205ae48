//! Names the entities in a step's events, and sends them.

use std::sync::Arc;

use bevy::ecs::event::EntityTrigger;
use bevy::prelude::*;
use samestep::{BodyId, ColliderId, Event as Happening, JointId, Touch};

use super::repeats::Repeats;
use super::{
    ContactBegan, ContactEnded, FellAsleep, Frozen, Impact, JointBroke, Part, SensorEntered, SensorExited, Woke,
};
use crate::sync::JointLink;
use crate::{Joint, Physics, RigidBody, ToBevy};

/// A step's events, each with the entities of its two sides. All are named first, since an observer may change anything.
#[derive(Resource, Default)]
pub(crate) struct Outbox(Vec<(Happening, [Option<Part>; 2])>);

pub(crate) fn deliver(world: &mut World) {
    let mut outbox = std::mem::take(&mut world.resource_mut::<Outbox>().0);
    let mut physics = world.resource_mut::<Physics>();
    outbox.extend(physics.world.events().iter().map(|event| (*event, sides(&physics, event))));
    if !physics.links.departed.is_empty() {
        Arc::make_mut(&mut physics.links).departed.clear();
    }
    let tick = physics.world.tick();
    let is_rolled_back = world.get_resource_mut::<Repeats>().map(|mut repeats| repeats.begin(tick)).is_some();
    for (event, sides) in outbox.drain(..) {
        let is_repeat = is_rolled_back && world.resource_mut::<Repeats>().is_repeat(&event);
        send(world, event, sides, is_repeat);
    }
    world.resource_mut::<Outbox>().0 = outbox;
    world.flush();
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

fn send(world: &mut World, event: Happening, [a, b]: [Option<Part>; 2], is_repeat: bool) {
    macro_rules! touch {
        ($name:ident, $touch:ident) => {{
            let Touch { point, normal, impulse, speed, .. } = $touch;
            let (point, normal) = (point.to_bevy(), normal.to_bevy());
            let seen_by = |own: Option<Part>, other, normal| {
                let Part { body: entity, collider } = own?;
                Some($name { entity, collider, other, point, normal, impulse, speed, is_repeat })
            };
            tell(world, [seen_by(a, b, normal), seen_by(b, a, -normal)])
        }};
    }
    macro_rules! sense {
        ($name:ident) => {
            tell(world, [a, b].map(|own| Some($name { entity: own?.body, sensor: a, visitor: b, is_repeat })))
        };
    }
    match (event, a.map(|part| part.body)) {
        (Happening::Begin { touch, .. }, _) => touch!(ContactBegan, touch),
        (Happening::End { touch, .. }, _) => touch!(ContactEnded, touch),
        (Happening::Hit { touch, .. }, _) => touch!(Impact, touch),
        (Happening::Enter { .. }, _) => sense!(SensorEntered),
        (Happening::Exit { .. }, _) => sense!(SensorExited),
        (Happening::Wake { .. }, Some(entity)) => tell(world, [Some(Woke { entity, is_repeat })]),
        (Happening::Sleep { .. }, Some(entity)) => tell(world, [Some(FellAsleep { entity, is_repeat })]),
        (Happening::Frozen { .. }, Some(entity)) => tell(world, [Some(Frozen { entity, is_repeat })]),
        (Happening::Broken { joint, force, torque, .. }, Some(entity)) => {
            disable_joint(world, entity, joint);
            tell(world, [Some(JointBroke { entity, force: force.to_bevy(), torque: torque.to_bevy(), is_repeat })]);
        }
        (Happening::Removed { body, .. }, Some(entity)) => disown(world, entity, body),
        _ => {}
    }
}

/// Writes the first side's view as a message, and shows each side its own.
fn tell<E, const SIDES: usize>(world: &mut World, views: [Option<E>; SIDES])
where
    E: Message + EntityEvent + for<'a> Event<Trigger<'a> = EntityTrigger> + Copy,
{
    let mut views = views.into_iter().flatten().peekable();
    if let Some(&first) = views.peek() {
        world.write_message(first);
    }
    // An event has no key until it has had an observer.
    if world.event_key::<E>().is_some() {
        views.for_each(|view| world.trigger(view));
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
