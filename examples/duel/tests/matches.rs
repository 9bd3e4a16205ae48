//! The program plays whole matches between real processes, on loopback. They take real time, but assert none.

use std::net::{Ipv4Addr, UdpSocket};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use samestep_viewer::egui::{Context, Event, Key, Modifiers, RawInput};
use samestep_viewer::{Canvas, Options, Viewer};

fn duel(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_duel"));
    command.args(arguments.split(' '));
    command
}

#[track_caller]
fn text(output: std::io::Result<Output>, status: i32) -> String {
    let Output { status: found, stdout, stderr } = output.unwrap();
    let text = String::from_utf8([stdout, stderr].concat()).unwrap();
    assert_eq!(found.code(), Some(status), "{text}");
    text
}

#[test]
fn bots_roll_back_and_end_in_sync_on_a_bad_network() {
    for players in [2, 4] {
        let text = text(duel(&format!("--bots --players {players} --ticks 125 --latency 60 --loss 10")).output(), 0);
        let counts = text.lines().filter_map(|line| line.split_once(" rollbacks")?.0.rsplit(' ').next()?.parse().ok());
        assert_eq!(counts.filter(|&rollbacks: &u32| rollbacks > 0).count(), players, "{text}");
        assert_eq!(text.lines().last(), Some("in sync at tick 125"));
    }
}

#[test]
fn one_flipped_bit_is_traced_to_its_tick_body_and_field() {
    // Between two of GGRS's checksums, and then after the last of them.
    for (players, tick) in [(2, 43), (3, 95)] {
        let folder = tempfile::tempdir().unwrap();
        let mut command =
            duel(&format!("--bots --players {players} --ticks 95 --latency 30 --loss 10 --desync-at {tick}"));
        let text = text(command.arg("--reports").arg(folder.path()).output(), 1);
        assert_eq!(folder.path().read_dir().unwrap().count(), players);
        assert!(text.contains(&format!("first difference at tick {tick}:")), "{text}");
        let fields = text.lines().skip_while(|line| !line.starts_with(&format!("fields at tick {tick}"))).skip(1);
        let (fields, objects): (Vec<_>, _) =
            fields.take_while(|line| !line.is_empty()).partition(|it| it.starts_with("    "));
        assert!(objects.contains(&"  character \"player 0\""), "{text}");
        assert_eq!(fields.iter().filter(|field| field.trim_start().starts_with("wish.")).count(), 1, "{text}");
    }
}

#[test]
fn the_viewer_opens_a_pair_of_reports_and_a_key_goes_to_the_flipped_bit() {
    let folder = tempfile::tempdir().unwrap();
    text(duel("--bots --ticks 60 --desync-at 43").arg("--reports").arg(folder.path()).output(), 1);
    let reports = Vec::from_iter(folder.path().read_dir().unwrap().map(|file| file.unwrap().path()));
    let mut viewer = Viewer::open(&reports, &Options::default()).unwrap();
    let (context, mut canvas, start) = (Context::default(), Canvas::default(), Instant::now());
    while !viewer.title().contains(" - tick 43 - player 0") {
        assert!(start.elapsed() < Duration::from_secs(60), "it stays at {}", viewer.title());
        let key = |pressed| Event::Key {
            key: Key::N,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let input = RawInput { events: vec![key(true), key(false)], ..RawInput::default() };
        drop(context.run_ui(input, |ui| viewer.show(ui, &mut canvas)));
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_rest_go_on_in_sync_when_a_player_vanishes() {
    let text = text(duel("--bots --players 4 --ticks 90 --latency 20 --loss 30 --leave-at 40").output(), 0);
    assert!(text.contains("player 1: left at tick 4") && text.ends_with("in sync at tick 90\n"), "{text}");
}

/// Two players who start their own processes, each with its own further arguments.
fn apart(arguments: [&str; 2], status: i32) -> [String; 2] {
    let free = [(); 2].map(|()| UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let [first, second] = free.map(|socket| socket.local_addr().unwrap());
    let players = [0, 1].map(|player| {
        let mut command = duel(&format!("--bots --player {player} --peers {first},{second} {}", arguments[player]));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
    });
    players.map(|player| text(player.and_then(|player| player.wait_with_output()), status))
}

#[test]
fn players_who_start_their_own_processes_find_each_other() {
    for text in apart(["--ticks 60", "--ticks 60 --latency 30"], 0) {
        assert_eq!(text.lines().last(), Some("in sync at tick 60"));
    }
}

#[test]
fn players_who_want_different_matches_are_both_told_what_differs() {
    let [first, second] = apart(["--ticks 60", "--ticks 61"], 2);
    assert!(first.contains("player 1 has another match: it ends at tick 61"), "{first}");
    assert!(second.contains("player 0 has another match: it ends at tick 60"), "{second}");
}

#[test]
fn bad_usage_names_its_cause() {
    let cases = [
        ("--bots --players 5", "--players"),
        ("--bots --loss 100", "--loss"),
        ("--bots --ticks 10 --desync-at 11", "after the match's last tick"),
        ("--bots --reports no-such-folder", "no such folder"),
        ("--bots --player 0", "--peers needs the addresses of 2 to 4"),
        ("--bots --player 2 --peers 127.0.0.1:7001,127.0.0.1:7002", "not among the 2"),
        ("--bots --player 0 --peers 127.0.0.1:7001,127.0.0.1:7001", "twice"),
        ("--bots --player 0 --peers 127.0.0.1:0,127.0.0.1:7002", "no one can send to 127.0.0.1:0"),
    ];
    for (arguments, cause) in cases {
        let text = text(duel(arguments).output(), 2);
        assert!(text.contains(cause), "{text}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn playing_needs_a_display() {
    let text = text(duel("--ticks 10").env_remove("DISPLAY").output(), 2);
    assert!(text.contains("there is no display"), "{text}");
}
