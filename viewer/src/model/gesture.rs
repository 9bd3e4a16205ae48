//! What a user can do to a scene, and the commands that do it.

use samestep::joint::{Grab, JointDef, Spring};
use samestep::math::{Position, Vec3};
use samestep::soft::Pin;
use samestep::vehicle::Controls;
use samestep::{BodyDef, BodyId, BodyKind, ColliderDef, Command, Hit, JointId, Probe, Shape, Snapshot, SoftBody};
use samestep_replay::recording::NotedQuery;

use super::Roster;
use super::script::Input;

/// No scene has this many joints.
const HAND: JointId = JointId::from_key(JointId::MAX_KEY);
/// The hand's greatest force for each kilogram, in N: enough to lift a whole figure by one wrist.
const STRENGTH: f32 = 1500.0;
const JUMP_SPEED: f32 = 5.0;

#[derive(Clone, Copy)]
pub enum Gesture {
    /// Takes hold of what a probe has hit.
    Grab(Probe<'static>, Hit),
    Pull(Position),
    Release,
    Throw {
        from: Position,
        velocity: Vec3,
        radius: f32,
    },
    Walk {
        body: BodyId,
        velocity: Vec3,
        jumps: bool,
    },
    Drive(BodyId, Controls),
}

#[derive(Clone, Copy)]
pub enum Grip {
    Joint,
    Particle(BodyId, u32),
}

impl Gesture {
    pub fn can_grab(kind: BodyKind) -> bool {
        matches!(kind, BodyKind::Dynamic | BodyKind::Soft)
    }

    /// What it comes to in a state, with this grip on it, unless that is nothing.
    pub(super) fn input(self, state: &Snapshot, grip: Option<Grip>, roster: &Roster) -> Option<Input> {
        let only = |command| Input { commands: vec![command], grip, ..Input::default() };
        Some(match self {
            Self::Grab(probe, hit) => {
                let (command, grip) = take_hold(state, &hit)?;
                let marker = Some(format!("grab {}", roster.name(hit.collider.body())));
                Input { marker, query: Some(NotedQuery::new(probe, Some(hit))), grip: Some(grip), ..only(command) }
            }
            Self::Pull(position) => only(match grip? {
                Grip::Joint => Command::MoveJoint { joint: HAND, position, rotation: None },
                Grip::Particle(body, particle) => Command::MovePin { body, particle, position },
            }),
            Self::Release => {
                let command = match grip? {
                    Grip::Joint => Command::RemoveJoint { joint: HAND },
                    Grip::Particle(body, particle) => Command::Pin { body, particles: vec![particle], to: Pin::Free },
                };
                Input { grip: None, ..only(command) }
            }
            Self::Throw { from, velocity, radius } => {
                let ball = ColliderDef::new(Shape::sphere(radius).ok()?).density(3000.0).restitution(0.3);
                let ball = BodyDef::new(BodyKind::Dynamic, ball).name(format!("thrown at {}", state.tick()));
                Input {
                    marker: Some("throw".to_owned()),
                    ..only(Command::Spawn(ball.position(from).velocity(velocity)))
                }
            }
            Self::Walk { body, velocity, jumps } => {
                let walk = (state.character(body).ok()?.wish() != velocity).then_some(Command::Walk { body, velocity });
                let commands =
                    Vec::from_iter(walk.into_iter().chain(jumps.then_some(Command::Jump { body, speed: JUMP_SPEED })));
                (!commands.is_empty()).then(|| Input { commands, grip, ..Input::default() })?
            }
            Self::Drive(body, controls) => {
                (state.vehicle(body).ok()?.controls() != controls).then(|| only(Command::Drive { body, controls }))?
            }
        })
    }
}

fn take_hold(state: &Snapshot, hit: &Hit) -> Option<(Command, Grip)> {
    let body = state.body(hit.collider.body()).ok().filter(|body| Gesture::can_grab(body.kind()))?;
    if let Some(soft) = body.soft_body() {
        let particle = nearest_free_particle(soft, hit.point)?;
        let pin = Command::Pin { body: body.id(), particles: vec![particle], to: Pin::World };
        return Some((pin, Grip::Particle(body.id(), particle)));
    }
    let lever = (hit.point - body.centre_of_mass()).length();
    let hand = Grab::new(STRENGTH * body.mass()).spring(Spring::new(6.0, 1.0)).friction(2.0 * lever * body.mass());
    let joint = JointDef::to_world(hand, body.id()).key(JointId::MAX_KEY).anchor(hit.point);
    Some((Command::AddJoint { joint }, Grip::Joint))
}

fn nearest_free_particle(soft: SoftBody<'_>, point: Position) -> Option<u32> {
    let (pinned, point) = (Vec::from_iter(soft.pins().map(|(particle, _)| particle)), point - soft.body().position());
    let free = (0..).zip(soft.vertices()).filter(|(particle, _)| pinned.binary_search(particle).is_err());
    free.min_by(|a, b| (a.1 - point).length().total_cmp(&(b.1 - point).length())).map(|(particle, _)| particle)
}
