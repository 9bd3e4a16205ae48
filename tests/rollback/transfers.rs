//! A transferred state plays on exactly as its sender does, costs only what the receiver lacks, and need not be trusted.

use samestep::math::Random;
use samestep::rollback::{Game, Happening, Options, RollbackError, Timeline, Turn};
use samestep::{BodyDef, BodyId, BodyKind, ColliderId, Error, Event, HeightfieldEdit, Shape, Tick, World};

use crate::brawl::{self, PlainRun, everyone, one_thread, pad, play_to};
use crate::handshake::forged;
use crate::scripted::{self, Act, Direct};
use crate::timeline::fingerprint;
use crate::witness::Witness;

/// At tick 40 a crate is thrown, at 60 the ground is dented, and at 70 a rock of a new shape appears.
struct Quarry;

impl Game for Quarry {
    type State = Vec<u64>;
    type Input = ();
    type Event = ();

    fn advance(&self, world: &mut World, table: &mut Vec<u64>, turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        table[turn.tick().0 as usize] += 1;
        let ground = ColliderId::new(BodyId::from_key(0), 0);
        match turn.tick().0 {
            40 => world.set_velocity(BodyId::from_key(1), [0.0, 20.0, 0.0])?,
            60 => world.edit_heightfield(ground, HeightfieldEdit::new(100, 100, 2).heights([-1.0; 4]))?,
            70 => {
                let rock = Shape::hull([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]])?;
                world.spawn(BodyDef::new(BodyKind::Dynamic, rock).position([0.0, 30.0, 0.0]))?;
            }
            _ => {}
        }
        world.step()
    }
}

/// Rough ground under a floor with 200 crates, all asleep by tick 40.
fn quarry(ticks: u64) -> Timeline<Quarry> {
    let (mut world, mut random) = (one_thread(), Random::new(3));
    let ground = Shape::heightfield(1.0, 129, (0..129 * 129).map(|_| random.next_f32())).unwrap();
    world.spawn(BodyDef::new(BodyKind::Static, ground).key(0).position([0.0, -9.0, 0.0])).unwrap();
    world.spawn(BodyDef::new(BodyKind::Static, Shape::plane())).unwrap();
    for key in 1..=200 {
        let body = BodyDef::new(BodyKind::Dynamic, Shape::cuboid([1.0; 3]).unwrap());
        world.spawn(body.key(key).position([-2.0 * key as f32, 0.5, random.next_f32()])).unwrap();
    }
    let table = (0..1000).map(|_| random.next_u64() >> 1).collect();
    let mut timeline = Timeline::new(Quarry, world, table, Options::new(1)).unwrap();
    timeline.disconnect(0, Tick(0)).unwrap();
    (0..ticks).for_each(|_| drop(timeline.advance().unwrap()));
    timeline
}

fn checksum<G: Game>(timeline: &Timeline<G>) -> samestep::Digest {
    timeline.moment(timeline.tick()).unwrap().hash().unwrap()
}

#[test]
fn a_joiner_plays_on_as_the_host_does_and_hears_nothing_old() {
    let (mut host, mut joiner) = (brawl::timeline(3, |options| options), brawl::timeline(3, |options| options));
    play_to(&mut host, 150);
    joiner.join(&host.export(Tick(120)).unwrap()).unwrap();
    assert_eq!((joiner.tick(), joiner.confirmed_tick()), (Tick(120), Tick(120)));

    let mut witness = Witness::default();
    let deliveries = play_to(&mut joiner, 200);
    witness.watch(&joiner, deliveries);
    let plain = PlainRun::new(3, 200, everyone(3));
    witness.assert_states(&plain);
    witness.assert_events(&plain, Tick(120));
}

#[test]
fn the_levels_geometry_is_left_out_and_shared() {
    let (host, mut joiner) = (quarry(50), quarry(0));
    let (bytes, whole) = (host.export(Tick(50)).unwrap(), host.world().state().to_bytes());
    let (heights, table) = (129 * 129 * 4, 1000 * 9);
    println!("{} bytes, of which {table} are the game's; a snapshot is {}", bytes.len(), whole.len());
    assert!(bytes.len() - table < whole.len() - heights);

    let used = allocation_counter::measure(|| joiner.join(&bytes).unwrap());
    let apart = allocation_counter::measure(|| std::mem::forget(samestep::Snapshot::from_bytes(&whole).unwrap()));
    assert!(
        used.bytes_current + (heights as i64) < apart.bytes_current + 8 * 1024 + table as i64,
        "{used:?} {apart:?}"
    );
    assert_eq!(checksum(&joiner), checksum(&host));
}

#[test]
fn a_difference_costs_what_changed_even_in_geometry_and_in_the_games_state() {
    let (host, mut peer) = (quarry(80), quarry(39));
    // One body of 200 wakes; then four heights of 16,641 change; then a shape is new.
    for (base, tick) in [(39, 50), (50, 65), (65, 80), (80, 80)].map(|(base, tick)| (Tick(base), Tick(tick))) {
        let bytes = host.export_since(base, tick).unwrap();
        println!("{base} to {tick}: {} bytes", bytes.len());
        assert!(bytes.len() < 1000, "{} bytes from {base} to {tick}", bytes.len());
        peer.join(&bytes).unwrap();
        assert_eq!(Ok(checksum(&peer)), host.moment(tick).unwrap().hash());
    }
}

#[test]
fn joints_travel_with_the_rest() {
    let acts = [(0, Act::Hang), (10, Act::Move([0.0, -3.0, 0.0]))];
    let (mut host, mut joiner) = (scripted::timeline(), scripted::timeline());
    host.confirm(&acts, 20);
    joiner.join(&host.export(Tick(5)).unwrap()).unwrap();
    let deliveries = joiner.confirm(&acts, 20);
    assert!(deliveries.iter().any(|delivery| matches!(delivery.event, Happening::Physics(Event::Broken { .. }))));
    assert_eq!(checksum(&joiner), checksum(&host));
}

#[test]
fn a_joiner_learns_who_is_not_connected() {
    let (host, mut joiner) = (quarry(5), quarry(0));
    joiner.connect(0, Tick(0)).unwrap();
    joiner.join(&host.export(Tick(5)).unwrap()).unwrap();
    joiner.advance().unwrap();
    assert_eq!(joiner.confirmed_tick(), Tick(6));
}

#[test]
fn a_joiner_learns_who_leaves_and_returns_after_the_transferred_tick() {
    let (mut host, mut joiner) = (brawl::timeline(2, |options| options), brawl::timeline(2, |options| options));
    host.disconnect(1, Tick(20)).and(host.connect(1, Tick(50))).unwrap();
    play_to(&mut host, 30);
    joiner.join(&host.export(Tick(19)).unwrap()).unwrap();
    joiner.confirm_input(1, Tick(19), pad(1, Tick(19))).unwrap();
    for tick in (19..55).map(Tick) {
        joiner.confirm_input(0, tick, pad(0, tick)).and_then(|()| joiner.advance()).unwrap();
    }
    assert_eq!(joiner.confirmed_tick(), Tick(50));
    assert_eq!(joiner.moment(Tick(30)).unwrap().hash(), Ok(checksum(&host)));
}

#[test]
fn a_desynced_peer_recovers_from_a_difference_since_the_last_tick_that_agreed() {
    let (mut host, mut peer) = (brawl::timeline(2, |options| options), brawl::timeline(2, |options| options));
    play_to(&mut host, 100);
    play_to(&mut peer, 60);
    for tick in (60..100).map(Tick) {
        (0..2).for_each(|player| peer.confirm_input(player, tick, pad(1 - player, tick)).unwrap());
        peer.advance().unwrap();
    }
    assert_ne!(checksum(&peer), checksum(&host));

    let before = fingerprint(&peer);
    let error = peer.join(&host.export_since(Tick(70), Tick(90)).unwrap()).unwrap_err();
    assert!(matches!(error, RollbackError::WrongBase { base: Tick(70), .. }));
    assert_eq!(fingerprint(&peer), before);

    peer.join(&host.export_since(Tick(60), Tick(90)).unwrap()).unwrap();
    assert!(peer.confirmed_moments().all(|own| own.hash() == host.moment(own.tick()).unwrap().hash()));
    play_to(&mut peer, 100);
    assert_eq!(checksum(&peer), checksum(&host));
}

#[test]
fn only_confirmed_ticks_of_the_window_are_exported_or_built_on() {
    let mut host = brawl::timeline(2, |options| options.history(10));
    play_to(&mut host, 30);
    host.advance().unwrap();
    assert!(matches!(host.export(Tick(31)), Err(RollbackError::NotConfirmed { .. })));
    assert!(matches!(host.export(Tick(19)), Err(RollbackError::OutsideWindow { .. })));
    for base in [19, 26].map(Tick) {
        assert!(matches!(host.export_since(base, Tick(25)), Err(RollbackError::OutsideWindow { .. })));
    }
    let error = brawl::timeline(2, |options| options).join(&host.export_since(Tick(20), Tick(30)).unwrap());
    assert!(matches!(error, Err(RollbackError::OutsideWindow { tick: Tick(20), .. })));
}

#[test]
fn forged_bytes_are_refused_or_give_the_state_that_was_sent() {
    let mut host = brawl::timeline(2, |options| options);
    play_to(&mut host, 60);
    let mut random = Random::new(11);
    for bytes in [host.export(Tick(60)), host.export_since(Tick(5), Tick(60))].map(Result::unwrap) {
        let mut peer = brawl::timeline(2, |options| options);
        for _ in 0..1500 {
            if peer.tick() != Tick(5) {
                peer = brawl::timeline(2, |options| options);
                play_to(&mut peer, 5);
            }
            let before = fingerprint(&peer);
            let forgery = forged(&bytes, |bytes| {
                let place = random.range(0..bytes.len() as u32) as usize;
                match random.range(0..4) {
                    0 => bytes.truncate(place),
                    1 => drop(bytes.splice(place..place, [0xff; 8])),
                    _ => bytes[place] ^= 1 << random.range(0..8),
                }
            });
            match peer.reconcile(&forgery) {
                Ok(()) if peer.tick() == Tick(60) => assert_eq!(checksum(&peer), checksum(&host)),
                _ => assert_eq!(fingerprint(&peer), before),
            }
        }
    }
}

#[test]
fn a_short_transfer_that_claims_a_vast_state_is_refused_before_it_is_built() {
    let mut timeline = quarry(0);
    let bytes = timeline.export_since(Tick(0), Tick(0)).unwrap();
    // The bytes end with the game's patch, which is one run; one connection; no later ones; and no events.
    let length = postcard::to_stdvec(&(postcard::to_stdvec(timeline.game_state()).unwrap().len() as u64)).unwrap();
    let vast = forged(&bytes, |bytes| {
        let end = bytes.len() - 5;
        let old: Vec<u8> =
            bytes.splice(end - length.len()..end, postcard::to_stdvec(&(1_u64 << 29)).unwrap()).collect();
        assert_eq!(old, length);
    });
    let used = allocation_counter::measure(|| {
        assert!(matches!(timeline.join(&vast), Err(RollbackError::Engine(Error::TooMany { .. }))));
    });
    assert!(used.bytes_max < 10_000, "{used:?}");
}
