//! Peers whose packets are late, and who so mispredict all the time, reach the same states.

use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy_ggrs::ggrs::{Message, NonBlockingSocket, SessionState};
use bevy_ggrs::prelude::*;
use bevy_samestep::prelude::*;

use crate::rollback::{Config, Trace, assert_agree, assert_one_to_one, churn, networked};
use crate::support::Game;

const PEERS: usize = 3;

#[derive(Default)]
struct Network {
    frame: usize,
    /// When it arrives, from whom, to whom, and what.
    packets: Vec<(usize, usize, usize, Message)>,
}

struct Socket(usize, Arc<Mutex<Network>>);

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &to: &usize) {
        let mut network = self.1.lock().unwrap();
        let arrival = network.frame + 2 + self.0;
        network.packets.push((arrival, self.0, to, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Network { frame, packets } = &mut *self.1.lock().unwrap();
        let arrived = packets.extract_if(.., |&mut (arrival, _, to, _)| to == self.0 && arrival <= *frame);
        arrived.map(|(_, from, _, message)| (from, message)).collect()
    }
}

/// With three, and with sparse saving, one frame is loaded more than once.
#[test]
fn three_peers_agree_while_their_inputs_spawn_and_despawn_jointed_bodies() {
    let network = Arc::new(Mutex::default());
    let mut games: [_; PEERS] = std::array::from_fn(|own| {
        let mut builder = SessionBuilder::<Config>::new().with_num_players(PEERS).unwrap();
        builder =
            builder.with_sparse_saving_mode(own == 0).with_disconnect_timeout(std::time::Duration::from_secs(600));
        for player in 0..PEERS {
            let kind = if player == own { PlayerType::Local } else { PlayerType::Remote(player) };
            builder = builder.add_player(kind, player).unwrap();
        }
        let session = builder.start_p2p_session(Socket(own, Arc::clone(&network))).unwrap();
        networked(Session::P2P(session), |app| churn(app.insert_resource(Interpolation::On)))
    });
    // They start together. `bevy_ggrs` loses frame 0 if a peer predicts as far as it may before it has heard from all.
    let is_running = |game: &mut Game| {
        let Session::P2P(session) = game.world_mut().resource_mut::<Session<Config>>().into_inner() else {
            return false;
        };
        session.poll_remote_clients();
        session.current_state() == SessionState::Running
    };
    while games.each_mut().map(is_running) != [true; PEERS] {
        network.lock().unwrap().frame += 1;
    }
    for _ in 0..300 {
        network.lock().unwrap().frame += 1;
        for game in &mut games {
            game.update();
            if game.tick() > 0 {
                assert_one_to_one(game);
            }
        }
    }
    for game in &games {
        assert!(game.tick() > 210 && game.world().resource::<Trace>().runs > 3 * game.tick() / 2);
        assert_agree(game, &games[0], 200);
    }
}
