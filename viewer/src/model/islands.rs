//! Which bodies act on each other, through contacts, joints, wheels, feet and pins.

use samestep::soft::Pin;
use samestep::{BodyId, BodyKind, Snapshot};

/// Each body that can sleep, ascending, with the first body of its island.
pub struct Islands(Vec<(BodyId, BodyId)>);

impl Islands {
    pub fn of(state: &Snapshot) -> Self {
        let movers = state.bodies().filter(|body| !matches!(body.kind(), BodyKind::Static | BodyKind::Kinematic));
        let ids = Vec::from_iter(movers.map(|body| body.id()));
        let mut parents = Vec::from_iter(0..ids.len());
        let mut join = |a: BodyId, b: BodyId| {
            if let (Ok(a), Ok(b)) = (ids.binary_search(&a), ids.binary_search(&b)) {
                let [a, b] = [a, b].map(|place| root(&mut parents, place));
                parents[a.max(b)] = a.min(b);
            }
        };
        for mut island in state.sleeping_islands() {
            if let Some(first) = island.next() {
                island.for_each(|other| join(first, other));
            }
        }
        state.contacts().map(|contact| contact.colliders()).for_each(|[a, b]| join(a.body(), b.body()));
        for joint in state.joints().filter(|joint| joint.is_enabled()) {
            if let Some(first) = joint.first() {
                join(first, joint.second());
            }
        }
        for body in state.awake_bodies() {
            let wheels = body.vehicle().into_iter().flat_map(|vehicle| vehicle.wheels());
            let feet =
                (body.kind() == BodyKind::Character).then(|| state.character(body.id()).ok()?.ground()).flatten();
            let grounds = wheels.filter_map(|wheel| Some(wheel.contact()?.collider)).chain(feet.map(|it| it.collider));
            grounds.for_each(|ground| join(body.id(), ground.body()));
            for (_, pin) in body.soft_body().into_iter().flat_map(|soft| soft.pins()) {
                if let Pin::Body(holder) = pin {
                    join(body.id(), holder);
                }
            }
        }
        Self((0..ids.len()).map(|place| (ids[place], ids[root(&mut parents, place)])).collect())
    }

    /// The first body of the island that a body is in.
    pub fn leader(&self, body: BodyId) -> Option<BodyId> {
        Some(self.0[self.0.binary_search_by_key(&body, |(id, _)| *id).ok()?].1)
    }
}

fn root(parents: &mut [usize], mut place: usize) -> usize {
    while parents[place] != place {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    place
}
