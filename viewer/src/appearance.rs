//! Fills a picture from a still: the colour of each body, the ghost of a second file, and the layers of lines.

use std::collections::BTreeSet;

use samestep::math::Position;
use samestep::{BodyId, DebugLayer, ShapeView, Snapshot};
use samestep_replay::recording::NotedQuery;

use crate::model::{Actor, Cast, Role, Still};
use crate::{Colour, Paint, Picture};

const SCENERY: Colour = Colour::hex(0xb4_b9c0);
const GROUND: Colour = Colour::hex(0x74_7d8a);
const KINEMATIC: Colour = Colour::hex(0x4f_c2b0);
const DYNAMIC: Colour = Colour::hex(0xf0_a04b);
const CHARACTER: Colour = Colour::hex(0x5b_9cf5);
const VEHICLE: Colour = Colour::hex(0xa9_d14e);
const SOFT: Colour = Colour::hex(0xc5_86e8);
const ASLEEP: Colour = Colour::hex(0x5d_73a8);
const FROZEN: Colour = Colour::hex(0xd8_f4ff);
const CALM: Colour = Colour::hex(0xc9_c3b4);
const KICKED: Colour = Colour::hex(0xff_d23f);
pub(crate) const MARKED: Colour = Colour::hex(0xff_4f6d);
pub(crate) const GHOST: Colour = Colour::hex(0x5f_e6ff);
/// How far a probe that hit nothing is drawn, at most, in metres.
const LONGEST_PROBE: f32 = 10_000.0;

/// What the colour of a body tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colouring {
    /// What moves it.
    #[default]
    Kind,
    /// Whether it is awake.
    Sleep,
    /// Which bodies it is in an island with.
    Island,
}

/// Something that can be drawn over the bodies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Layer {
    /// The points and normals of the awake bodies' contacts, and of the selected body's.
    Contacts,
    /// The frames and limits of joints.
    Joints,
    /// Bounding boxes.
    Boxes,
    /// The queries that a recording has noted.
    Queries,
    /// Centres of mass.
    Centres,
}

impl Colouring {
    /// All of them.
    pub const ALL: &[Self] = &[Self::Kind, Self::Sleep, Self::Island];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["kind", "sleep", "island"][self as usize]
    }
}

impl Layer {
    /// All of them.
    pub const ALL: &[Self] = &[Self::Contacts, Self::Joints, Self::Boxes, Self::Queries, Self::Centres];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["contacts", "joints", "boxes", "queries", "centres"][self as usize]
    }

    pub(crate) fn colour(self) -> Colour {
        Colour::hex([0xff_5040, 0x50_ff90, 0xa0_c8ff, 0xff_ee58, 0xff_ffff][self as usize])
    }
}

#[derive(Clone, Default)]
pub(crate) struct Appearance {
    pub colouring: Colouring,
    pub layers: BTreeSet<Layer>,
}

impl Appearance {
    pub fn toggle(&mut self, layer: Layer) {
        if !self.layers.remove(&layer) {
            self.layers.insert(layer);
        }
    }

    pub fn compose(&self, picture: &mut Picture, still: &Still, selection: Option<BodyId>) {
        draw_cast(picture, still.state(), &still.casts[0], |actor| {
            let colour = self.colour(actor, still);
            Some(if selection == Some(actor.id) { Paint::Outlined(colour) } else { Paint::Solid(colour) })
        });
        if let ([_, side], [_, cast]) = (&still.sides[..], &still.casts[..]) {
            let has_ghost = |actor: &Actor| actor.role != Role::Static || still.is_differing(actor.id);
            draw_cast(picture, &side.state, cast, |actor| has_ghost(actor).then_some(Paint::Ghost(GHOST)));
        }
        self.layers.iter().for_each(|&layer| draw_layer(picture, still, layer, selection));
    }

    /// What the colours in a still's picture mean.
    pub fn legend(&self, still: &Still) -> Vec<(Colour, &'static str)> {
        let mut legend = match self.colouring {
            _ if still.rollback.is_some() => {
                vec![(KICKED, "mispredicted"), (MARKED, "simulated again"), (CALM, "reused"), (ASLEEP, "asleep")]
            }
            Colouring::Kind => {
                let present = Role::ALL.into_iter().filter(|&role| still.roster.has(role));
                present.map(|role| (role_colour(role), role.name())).collect()
            }
            Colouring::Sleep => vec![(DYNAMIC, "awake"), (ASLEEP, "asleep"), (FROZEN, "frozen")],
            Colouring::Island => vec![(SCENERY, "in no island")],
        };
        legend.extend([(MARKED, "differs"), (GHOST, "B")].into_iter().filter(|_| still.sides.len() == 2));
        legend
    }

    fn colour(&self, actor: &Actor, still: &Still) -> Colour {
        let id = actor.id;
        match (&still.rollback, self.colouring) {
            _ if still.is_differing(id) => MARKED,
            _ if actor.role == Role::Static => kind_colour(actor, &still.casts[0]),
            (Some(rollback), _) if rollback.kicked == Some(id) => KICKED,
            (Some(rollback), _) if rollback.bodies.binary_search(&id).is_ok() => MARKED,
            (Some(_), _) | (_, Colouring::Sleep) if actor.is_asleep => ASLEEP,
            (Some(_), _) => CALM,
            (None, Colouring::Kind) => kind_colour(actor, &still.casts[0]),
            (None, Colouring::Sleep) if actor.is_frozen => FROZEN,
            (None, Colouring::Sleep) => DYNAMIC,
            (None, Colouring::Island) => actor.leader.map_or(SCENERY, Colour::of_id),
        }
    }
}

/// The cast is the state's. A body that gets no paint is left out.
pub(crate) fn draw_cast(picture: &mut Picture, state: &Snapshot, cast: &Cast, paint: impl Fn(&Actor) -> Option<Paint>) {
    for actor in &cast.actors {
        let Some(paint) = paint(actor) else { continue };
        cast.pieces_of(actor).iter().for_each(|piece| picture.piece(piece, actor.pose, paint));
        if matches!(actor.role, Role::Character | Role::Vehicle | Role::Soft)
            && let Ok(body) = state.body(actor.id)
        {
            picture.trimmings(body, actor.pose, paint);
        }
    }
}

pub(crate) fn kind_colour(actor: &Actor, cast: &Cast) -> Colour {
    match actor.role {
        Role::Static if cast.pieces_of(actor).first().is_some_and(|piece| is_ground(piece.view)) => GROUND,
        Role::Static => SCENERY,
        role => role_colour(role).varied(actor.id),
    }
}

/// Ground is darker, so that the scenery on it stands out.
fn is_ground(view: ShapeView) -> bool {
    match view {
        ShapeView::Cuboid(size) => size.x.min(size.z) >= 10.0,
        other => other == ShapeView::Plane,
    }
}

pub(crate) fn role_colour(role: Role) -> Colour {
    [SCENERY, KINEMATIC, DYNAMIC, CHARACTER, VEHICLE, SOFT][role as usize]
}

fn draw_layer(picture: &mut Picture, still: &Still, layer: Layer, selection: Option<BodyId>) {
    let (state, colour, mark) = (still.state(), layer.colour(), picture.camera().distance * 0.015);
    let mut lines = |which, width| state.debug_lines(which, |line| picture.line(line.from, line.to, colour, width));
    match layer {
        Layer::Joints => {
            lines(DebugLayer::Joints, 1.3);
            lines(DebugLayer::Wheels, 1.0);
        }
        Layer::Boxes => lines(DebugLayer::Boxes, 1.0),
        Layer::Centres => lines(DebugLayer::Centres, 1.5),
        Layer::Contacts => {
            let sleeper = selection.filter(|&id| state.body(id).is_ok_and(|body| body.is_asleep()));
            for contact in state.contacts().chain(sleeper.into_iter().flat_map(|id| state.contacts_of(id))) {
                for point in contact.points().map(|point| point.position) {
                    picture.line(point, point + contact.normal() * mark, colour, 1.2);
                    picture.line(point, point, colour, 4.5);
                }
            }
        }
        Layer::Queries => {
            for (side, colour) in still.sides.iter().zip([colour, GHOST]).rev() {
                side.queries.iter().for_each(|query| draw_query(picture, query, colour, 2.0 * mark));
            }
        }
    }
}

/// Its path, its shape at both ends, and its hit with a normal of the length `mark`.
fn draw_query(picture: &mut Picture, query: &NotedQuery, colour: Colour, mark: f32) {
    let travel = query.hit.map_or(query.range, |hit| hit.distance as f32).min(LONGEST_PROBE);
    let (start, end): (Position, _) = (query.position, query.position + query.direction * travel);
    picture.line(start, end, colour, 1.5);
    picture.line(start, start, colour, 5.0);
    for shape in query.shape().ok().flatten().iter() {
        for position in [start, end] {
            picture.shape(shape, position, query.rotation, Paint::Ghost(colour));
        }
    }
    if let Some(hit) = query.hit {
        picture.line(hit.point, hit.point + hit.normal * mark, MARKED, 2.0);
        picture.line(hit.point, hit.point, MARKED, 7.0);
    }
}
