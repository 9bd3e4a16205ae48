//! A client that is sent states, and no inputs, predicts its own player and confirms only what the server did.

use samestep::Tick;
use samestep::rollback::{RollbackError, Status};

use crate::brawl::{self, Pad, PlainRun, pad, play_to};
use crate::network::Network;
use crate::scripted::{self, Act, Direct};
use crate::timeline::fingerprint;
use crate::witness::Witness;

#[test]
fn a_client_on_a_bad_network_confirms_the_servers_states_and_all_of_its_events() {
    const END: u64 = 1200;
    const LEAD: u64 = 5;
    let mut server = brawl::timeline(2, |options| options.prediction(0));
    let mut client = brawl::timeline(2, |options| options.prediction(60));
    [&mut server, &mut client].into_iter().for_each(|timeline| timeline.end_at(Tick(END)).unwrap());
    let (mut up, mut down) = (Network::<(Tick, Pad, Tick)>::new(1, 20, 1..8), Network::<Vec<u8>>::new(2, 20, 1..8));
    let (mut witness, mut acknowledged, mut received, mut played) =
        (Witness::default(), Tick(0), Vec::new(), Vec::new());

    for frame in 0.. {
        down.receive(1).into_iter().for_each(|(_, state)| client.reconcile(&state).unwrap());
        let tick = client.tick();
        client.predict_input(1, tick, pad(1, tick)).unwrap();
        let deliveries = client.advance().unwrap();
        witness.watch(&client, deliveries);
        up.send(1, 0, (tick, pad(1, tick), client.confirmed_tick()));
        if client.confirmed_tick().0 == END {
            break;
        }

        for (_, (tick, pad, confirmed)) in up.receive(0) {
            received.push((tick, pad));
            acknowledged = acknowledged.max(confirmed);
        }
        if frame >= LEAD && server.tick().0 < END {
            // An input that is late or lost counts as none.
            let tick = server.tick();
            let late = received.iter().find(|&&(at, _)| at == tick).map_or(Pad::default(), |&(_, pad)| pad);
            played.push(vec![Some(pad(0, tick)), Some(late)]);
            server.confirm_input(0, tick, pad(0, tick)).and(server.confirm_input(1, tick, late)).unwrap();
            server.advance().unwrap();
        }
        if frame % 3 == 0 {
            down.send(0, 1, server.export_since(acknowledged, server.tick()).unwrap());
        }
        up.pass_frame();
        down.pass_frame();
    }

    let plain = PlainRun::new(2, END, |tick| played[tick.0 as usize].clone());
    witness.assert_states(&plain);
    witness.assert_events(&plain, Tick(0));
    assert!(witness.states.len() > 200 && witness.cancelled > 10 && down.reordered > 10);
}

#[test]
fn a_state_that_was_predicted_rightly_costs_no_rollback() {
    let acts = [(2, Act::Move([1.0, 0.0, 0.0])), (3, Act::Say('a', 1)), (8, Act::Say('b', 1))];
    let mut server = scripted::timeline();
    server.confirm(&acts, 6);
    for bytes in [server.export(Tick(6)), server.export_since(Tick(0), Tick(6))] {
        let mut client = scripted::timeline();
        let predicted = client.guess(&acts, 10);
        client.reconcile(&bytes.unwrap()).unwrap();
        assert_eq!((client.tick(), client.confirmed_tick(), client.stats().rollbacks), (Tick(10), Tick(6), 0));

        let verdicts = client.resimulate().unwrap();
        assert!(verdicts.iter().all(|delivery| delivery.status == Status::Confirmed));
        assert!(
            verdicts.iter().map(|verdict| verdict.id).eq(predicted[..predicted.len() - 1].iter().map(|one| one.id))
        );
    }
}

#[test]
fn wrong_guesses_that_lead_to_the_right_state_are_not_confirmed() {
    let mut server = scripted::timeline();
    server.confirm(&[(4, Act::Say('a', 1))], 8);
    for (bytes, present) in [(server.export(Tick(6)), 6), (server.export_since(Tick(2), Tick(6)), 8)] {
        let mut client = scripted::timeline();
        client.confirm(&[], 2);
        client.guess(&[(5, Act::Say('b', 1))], present);
        client.reconcile(&bytes.unwrap()).unwrap();
        assert_eq!((client.tick().0, client.stats().rollbacks), (present, 0));
        assert!(client.confirmed_moments().map(|moment| moment.tick().0).eq([0, 1, 2, 6]));
        assert!(matches!(client.moment(Tick(5)), Err(RollbackError::Skipped { .. })));
        assert_eq!(client.moment(Tick(6)).unwrap().inputs(), []);
        client.guess(&[], 8);
        assert_eq!(client.world().hash(), server.world().hash());
    }
}

#[test]
fn a_guessed_base_of_a_difference_is_not_confirmed() {
    let (mut server, mut client) = (scripted::timeline(), scripted::timeline());
    server.confirm(&[(1, Act::Say('a', 1)), (5, Act::Move([1.0; 3]))], 6);
    client.guess(&[(2, Act::Say('b', 1))], 6);
    client.reconcile(&server.export_since(Tick(4), Tick(6)).unwrap()).unwrap();
    assert!(client.confirmed_moments().map(|moment| moment.tick().0).eq([0, 6]));
}

#[test]
fn after_a_wrong_prediction_the_clients_own_inputs_are_played_again() {
    let (push, own) = ((2, Act::Move([1.0, 0.0, 0.0])), (8, Act::Spin([0.0, 3.0, 0.0])));
    let (mut server, mut client) = (scripted::timeline(), scripted::timeline());
    server.confirm(&[push, own], 10);
    client.guess(&[(1, Act::Say('a', 1)), own], 10);
    client.reconcile(&server.export(Tick(6)).unwrap()).unwrap();
    assert_eq!(
        (client.tick(), client.world().hash(), client.game_state()),
        (Tick(10), server.world().hash(), server.game_state())
    );
    assert!(matches!(client.moment(Tick(3)), Err(RollbackError::Skipped { .. })));
    assert!(client.resimulate().unwrap().iter().all(|delivery| delivery.status == Status::Cancelled));

    let before = fingerprint(&client);
    [4, 6].into_iter().for_each(|tick| client.reconcile(&server.export(Tick(tick)).unwrap()).unwrap());
    assert_eq!(fingerprint(&client), before, "stale states are ignored");
}

#[test]
fn a_client_that_has_fallen_behind_jumps_to_the_servers_tick() {
    let (mut server, mut client) = (brawl::timeline(2, |options| options), brawl::timeline(2, |options| options));
    play_to(&mut server, 200);
    client.reconcile(&server.export(Tick(200)).unwrap()).unwrap();
    assert_eq!((client.tick(), client.world().hash()), (Tick(200), server.world().hash()));
}

#[test]
fn a_peer_that_has_confirmed_a_wrong_state_is_put_right_and_keeps_its_later_inputs() {
    let (mut server, mut peer) = (scripted::timeline(), scripted::timeline());
    let later = (12, Act::Say('a', 1));
    server.confirm(&[later], 20);
    peer.confirm(&[(3, Act::Move([1.0; 3])), later], 20);
    peer.reconcile(&server.export(Tick(10)).unwrap()).unwrap();
    assert_eq!((peer.confirmed_tick(), peer.world().hash()), (Tick(20), server.world().hash()));
    assert_eq!(peer.resimulate().unwrap(), [], "its events have had their verdicts");
}
