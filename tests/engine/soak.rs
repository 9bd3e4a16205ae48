//! A match of random commands of every kind never desyncs under rollback, and its memory stays flat.
//!
//! `SAMESTEP_TICKS=1000000 cargo test --release --test engine soak -- --nocapture` plays a long one.

use samestep::math::Random;
use samestep::rollback::{Game, Options, Timeline, Turn};
use samestep::{Error, Tick, World};

use crate::script::soundness::assert_sound;
use crate::script::{Action, Yard};

/// Each player has a yard, and they are too far apart to meet, so a correction to one reuses the other.
struct Yards([Yard; 2]);

impl Game for Yards {
    type State = ();
    /// The seed of an action.
    type Input = Option<u32>;
    type Event = ();

    fn advance(&self, world: &mut World, (): &mut (), turn: &mut Turn<'_, Self>) -> Result<(), Error> {
        for (yard, input) in self.0.iter().zip(turn.inputs()) {
            let action = input.flatten().map(Action::from_seed);
            yard.play(world, action.filter(|action| !matches!(action, Action::Steps(_))).as_slice());
        }
        world.step_with(|contact, rules| rules.is_solid = contact.speed < 5.0)
    }
}

fn peer(options: Options) -> Timeline<Yards> {
    let (mut world, yards) = (World::new(), [Yard::HOME, Yard { origin: [0.0, 0.0, 9e3].into(), parity: 1 }]);
    world.set_threads(1).unwrap();
    yards.iter().for_each(|yard| yard.build(&mut world));
    Timeline::new(Yards(yards), world, (), options).unwrap()
}

/// Busy for a while, and then idle for long enough that bodies sleep.
fn input(player: usize, tick: Tick) -> Option<u32> {
    let mut random = Random::with_stream(tick.0, player as u64);
    let is_busy = (tick.0 + 100 * player as u64) % 400 < 250;
    (is_busy && random.range(0..3) == 0).then(|| random.next_u32())
}

#[test]
fn a_long_match_has_no_desync_and_flat_memory() {
    const SAMPLES: usize = 100;
    let ticks: u64 = std::env::var("SAMESTEP_TICKS").map_or(8000, |ticks| ticks.parse().unwrap());
    let (mut server, mut client) = (peer(Options::new(2).prediction(0)), peer(Options::new(2)));
    let (mut heard, mut random, mut held) = (0, Random::new(1), 0);
    let mut play = |tick: Tick| {
        (0..2).for_each(|player| server.confirm_input(player, tick, input(player, tick)).unwrap());
        server.advance().unwrap();
        client.confirm_input(0, tick, input(0, tick)).unwrap();
        while heard + random.range(1..8) as u64 <= tick.0 {
            client.confirm_input(1, Tick(heard), input(1, Tick(heard))).unwrap();
            heard += 1;
        }
        client.advance().unwrap();
        let [ours, theirs] = [&client, &server].map(|peer| peer.moment(client.confirmed_tick()).unwrap().world());
        assert!(ours.checksum() == theirs.checksum(), "tick {}: {:?}", ours.tick(), ours.compare(theirs));
        if tick.0.is_multiple_of(50) {
            assert_sound(ours);
        }
    };
    let held: [i64; SAMPLES] = std::array::from_fn(|sample| {
        let [first, end] = [sample, sample + 1].map(|sample| sample as u64 * ticks / SAMPLES as u64);
        held += allocation_counter::measure(|| (first..end).map(Tick).for_each(&mut play)).bytes_current;
        held
    });
    assert!(client.tick() == Tick(ticks) && client.stats().rollbacks > ticks / 10);

    // The yards hold more at some times than at others, and pools keep the size of the fullest.
    let [early, late] = [&held[30..65], &held[65..]].map(|part| part.iter().sum::<i64>() / part.len() as i64);
    println!("{ticks} ticks: {early} bytes, then {late}; {:?}", client.stats());
    assert!(late < early + early / 10, "{held:?}");
}
