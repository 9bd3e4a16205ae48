//! Two people play, each in a real window. It needs Xvfb, xdotool and a software renderer, as `.ci/window` installs them.
#![cfg(target_os = "linux")]

#[path = "../../../cli/tests/window/display.rs"]
mod display;

use std::net::{Ipv4Addr, UdpSocket};

use display::{Display, Process, until};

#[test]
#[ignore = "needs Xvfb"]
fn a_key_in_one_window_moves_its_player_in_the_other() {
    let free = [(); 2].map(|()| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let [first, second] = free.map(|socket| socket.local_addr().unwrap());
    let displays = [(); 2].map(|()| Display::start());
    let mut players = [0, 1].map(|player| {
        let arguments = format!("--ticks 100000 --player {player} --peers {first},{second}");
        Process(displays[player].command(env!("CARGO_BIN_EXE_duel")).args(arguments.split(' ')).spawn().unwrap())
    });
    displays[0].await_title("duel: player 0");

    // Player 0 is blue, and starts on the right.
    let blue = || displays[1].find([200..960, 100..640], |[red, _, blue]| blue > red + 70);
    let start = until(blue, |spot| spot.pixels > 300);
    assert!(start.x > 600, "{start:?}");
    displays[0].input("keydown Left");
    until(blue, |spot| spot.pixels > 100 && spot.x < start.x - 50 && spot.y.abs_diff(start.y) < 60);
    displays[0].input("keyup Left key q");
    assert!(players[0].0.wait().unwrap().success());
}
