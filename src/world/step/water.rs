//! Finds what each awake dynamic body displaces. The solver does the rest.

use smallvec::SmallVec;

use super::{Scratch, Slots, Step};
use crate::dynamics::{Float, Side};
use crate::math::Vec3;
use crate::parallel;
use crate::settings::Timing;
use crate::state::{Attachment, Tagged};
use crate::water::{Flood, Immersion, Water, Wave};

/// The fewest bodies worth a task.
const LEAST_PIECE: usize = 64;

#[derive(Default)]
pub(super) struct Waters {
    /// In the order of their slots.
    pub floats: Vec<Float>,
    /// Each of those slots with that of each awake water that it is in.
    pub edges: Vec<(u32, u32)>,
    pieces: Vec<Piece>,
}

/// The floats and the edges that one task found.
type Piece = (Vec<Float>, Vec<(u32, u32)>);

impl Step<'_> {
    pub(super) fn immerse(&mut self) {
        let (Scratch { waters: found, free_paths, bounds, .. }, awake) = (&mut *self.scratch, &*self.awake);
        found.floats.clear();
        found.edges.clear();
        if self.resting.waters.is_empty() && awake.waters.is_empty() && awake.waves.is_empty() {
            return;
        }
        let slots = Slots::new(self.definitions, &awake.bodies, free_paths, bounds);
        let (resting, relations, timing) = (&**self.resting, &**self.relations, &self.timing);
        let stirred = awake.waters.iter().filter_map(|water| Some((slots.find(water.id, resting)?, water.value)));
        let stirred: SmallVec<[_; 8]> = stirred.collect();

        let immerse = |slot: u32, (floats, edges): &mut Piece| {
            let (body, mut near) = (slots.side(slot as usize), stirred.clone());
            resting.waters.for_each_overlap(&body.bounds.coarse(), |resident| {
                near.extend(resident.record().water.as_ref().map(|water| (resident.side(), water.value)));
            });
            near.retain(|(other, _)| {
                !other.definition.is_mover()
                    && other.bounds.overlaps(body.bounds)
                    && relations.lets_meet(body.motion.id, other.motion.id)
            });
            near.sort_unstable_by_key(|(other, _)| other.motion.id);
            let (mut floods, mut owners) = (SmallVec::<[Flood<'_>; 4]>::new(), SmallVec::<[Option<u32>; 4]>::new());
            if let Some(Tagged { value: wave, .. }) = Tagged::<Wave>::of(&awake.waves, body.motion.id) {
                let point = (wave.point - body.definition.centre_offset(body.motion.rotation)).widen();
                floods.push(Flood { water: wave.water, point, normal: wave.normal.widen(), basin: None });
                near.clear();
            }
            for &(other, water) in &near {
                floods.extend(floods_of(other, water, body));
                owners.resize(floods.len(), other.slot);
            }
            let wets = |place: usize| edges.extend(owners.get(place).copied().flatten().map(|water| (slot, water)));
            let immersion =
                (!floods.is_empty()).then(|| Immersion::new((body.definition, body.motion), &floods, timing, wets));
            floats.extend(immersion.flatten().map(|immersion| Float::new(slot, immersion)));
        };

        let (count, size) = (awake.bodies.len(), self.crew.piece_size(awake.bodies.len(), LEAST_PIECE));
        let pieces = parallel::first(&mut found.pieces, count.div_ceil(size));
        self.crew.for_each(pieces.iter_mut().enumerate(), |(index, piece)| {
            let dynamic =
                (index * size..count.min((index + 1) * size)).filter(|&slot| slots.definitions[slot].is_dynamic());
            dynamic.for_each(|slot| immerse(slot as u32, piece));
        });
        for (floats, edges) in pieces {
            found.floats.append(floats);
            found.edges.append(edges);
        }
        drop(stirred);
        self.awake.waves.clear();
    }
}

/// Whether some water would lift a body.
pub(super) fn wets(basin: Side<'_>, water: Water, body: Side<'_>, timing: &Timing) -> bool {
    let floods: SmallVec<[_; 4]> = floods_of(basin, water, body).collect();
    body.definition.is_dynamic() && Immersion::new((body.definition, body.motion), &floods, timing, |_| ()).is_some()
}

/// The sensors of a water's body that are near another body. Each is full to the top of its box in the water's frame.
fn floods_of<'a>(basin: Side<'a>, water: Water, body: Side<'_>) -> impl Iterator<Item = Flood<'a>> {
    let (origin, rotation) =
        (basin.motion.position.offset_from(body.motion.centre(body.definition)), basin.motion.rotation);
    let near = basin.definition.parts.near(rotation.widen().inverse() * -origin, body.definition.extent.reach);
    let normal = (rotation.widen() * Vec3::Y.widen()).normalize_or_zero();
    near.into_iter().filter(|part| part.fitting.is_sensor && part.fitting.is_enabled).map(move |part| Flood {
        water,
        point: origin + normal * f64::from(part.whole_box().max.y),
        normal,
        basin: Some((part, part.placed(origin, rotation))),
    })
}
