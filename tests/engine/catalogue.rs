//! Every kind of command, and every section of a snapshot, is read from stored bytes as it was when it first appeared.
//!
//! Their bytes are positional, so a new field would otherwise spoil users' files unnoticed. The files in
//! `golden/saved/catalogue` never change. `SAMESTEP_BLESS=1 cargo test --test engine catalogue` adds one with what is new.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use samestep::joint::{Ball, Frame, JointDef};
use samestep::math::{Quat, Random, Vec3};
use samestep::{
    BodyId, ColliderDef, ColliderId, Command, Digest, HeightfieldEdit, JointId, Shape, ShapeStore, Snapshot,
};
use serde::{Deserialize, Serialize};

use crate::script::soundness::assert_usable;
use crate::script::{Action, Yard};
use crate::support::*;

const SECTIONS: u8 = 23;

#[derive(Default, Serialize, Deserialize)]
struct Volume {
    shapes: Vec<(Digest, Vec<u8>)>,
    /// Each with its fields.
    commands: Vec<(Vec<u8>, BTreeSet<String>)>,
    snapshots: Vec<Vec<u8>>,
}

impl Volume {
    fn path(number: usize) -> PathBuf {
        format!("{}/golden/saved/catalogue/{number}", env!("CARGO_MANIFEST_DIR")).into()
    }

    fn all() -> Vec<Self> {
        let files = (1..).map_while(|number| fs::read(Self::path(number)).ok());
        files.map(|bytes| postcard::from_bytes(&bytes).unwrap()).collect()
    }

    fn commands(&self) -> Vec<Command> {
        let mut shapes = ShapeStore::default();
        self.shapes.iter().for_each(|(digest, bytes)| shapes.insert(*digest, Shape::from_bytes(bytes).unwrap()));
        self.commands.iter().map(|(bytes, _)| Command::from_bytes(bytes, &shapes).unwrap()).collect()
    }
}

fn fields(command: &Command) -> BTreeSet<String> {
    command.fields().iter().map(|field| format!("{}: {} = {}", command.name(), field.path, field.value)).collect()
}

/// What is left of its fields without their numbers: their names, and the variants that they hold.
fn outline(command: &Command) -> Vec<String> {
    let is_word = |word: &&str| word.chars().all(|letter| letter.is_alphabetic() || letter == '_');
    let words = |field: &String| field.split([' ', '.', ':', '[', ']']).filter(is_word).collect();
    fields(command).iter().map(words).collect()
}

fn tags(snapshot: &[u8]) -> Vec<u8> {
    let (mut rest, mut tags) = (&snapshot[16..snapshot.len() - 32], Vec::new());
    while let Some((&[tag, length @ ..], after)) = rest.split_first_chunk::<9>() {
        tags.push(tag);
        rest = &after[u64::from_le_bytes(length) as usize..];
    }
    tags
}

/// Shows the commands of some scripts, and the state after each action.
fn explore(mut visit: impl FnMut(&[Command], &Snapshot)) {
    for seed in 0..60 {
        let (mut world, mut random) = (Yard::HOME.world(), Random::new(seed));
        for action in (0..120).map(|_| Action::from_seed(random.next_u32())) {
            let command = Yard::HOME.command(&mut world, &action);
            drop(Yard::HOME.act(&mut world, &action));
            visit(command.as_slice(), world.state());
        }
    }
    // The scripts have none of these: a hook, a joint without a key, and what would tie a yard to one place.
    let mut world = Yard::HOME.world();
    let ball = world.add(dynamic(ColliderDef::new(sphere(0.5)).hooked(true), [-2.0, 0.5, 0.0]));
    world.add_joint(JointDef::to_world(Ball::new(), ball)).unwrap();
    world.step_with(|_, rules| rules.friction = 0.1).unwrap();
    let (collider, edit) = (ColliderId::new(BodyId::from_key(1), 2), HeightfieldEdit::new(3, 4, 1).heights([0.5]));
    let others = [
        Command::EditHeightfield { collider, edit },
        Command::SetGravity { gravity: Vec3::new(1.0, 2.0, 3.0) },
        Command::SetJointFrames {
            joint: JointId::from_key(1),
            frames: [Frame::new([1.0; 3], Quat::IDENTITY), Frame::default()],
        },
        Command::ShiftOrigin { origin: [4.0, 5.0, 6.0].into() },
    ];
    visit(&others, world.state());
}

fn what_is_lacking(volumes: &[Volume]) -> Volume {
    let mut outlines: BTreeSet<_> = volumes.iter().flat_map(Volume::commands).flat_map(|it| outline(&it)).collect();
    let mut sections: BTreeSet<_> = volumes.iter().flat_map(|it| &it.snapshots).flat_map(|it| tags(it)).collect();
    let (mut lacking, mut shapes) = (Volume::default(), ShapeStore::default());
    explore(|commands, state| {
        for command in commands {
            if outline(command).into_iter().filter(|it| outlines.insert(it.clone())).count() > 0 {
                lacking.commands.push((command.to_bytes(&mut shapes), fields(command)));
            }
        }
        let bytes = state.to_bytes();
        if tags(&bytes).into_iter().filter(|&tag| sections.insert(tag)).count() > 0 {
            lacking.snapshots.push(bytes);
        }
    });
    lacking.shapes = shapes.iter().map(|(digest, shape)| (*digest, shape.to_bytes())).collect();
    lacking
}

#[test]
fn stored_commands_have_the_fields_that_they_had_and_stored_snapshots_step() {
    for volume in Volume::all() {
        for (command, (_, stored)) in volume.commands().iter().zip(&volume.commands) {
            assert_eq!(stored.difference(&fields(command)).next(), None);
        }
        volume.snapshots.iter().for_each(|bytes| assert_usable(&Snapshot::from_bytes(bytes).unwrap(), 2));
    }
}

#[test]
fn every_command_and_section_is_stored() {
    macro_rules! names {
        ($($(#[$doc:meta])* $variant:ident $(=> $method:ident)? { $($fields:tt)* })*) => {
            ["Spawn", $(stringify!($variant)),*]
        };
    }
    let mut volumes = Volume::all();
    if std::env::var_os("SAMESTEP_BLESS").is_some() {
        let lacking = what_is_lacking(&volumes);
        if !(lacking.commands.is_empty() && lacking.snapshots.is_empty()) {
            fs::write(Volume::path(volumes.len() + 1), postcard::to_stdvec(&lacking).unwrap()).unwrap();
            volumes.push(lacking);
        }
    }
    let stored: BTreeSet<_> = volumes.iter().flat_map(Volume::commands).map(|command| command.name()).collect();
    assert_eq!(samestep::__with_commands!(names).iter().find(|name| !stored.contains(*name)), None);
    let sections: BTreeSet<_> = volumes.iter().flat_map(|it| &it.snapshots).flat_map(|it| tags(it)).collect();
    assert_eq!((1..=SECTIONS).find(|tag| !sections.contains(tag)), None);
}
