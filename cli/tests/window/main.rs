//! `samestep view` in a real window, judged by its title and its pixels. The tests that need Xvfb, xdotool and a software
//! renderer are ignored unless they are asked for, as `.ci/window` does.
#![cfg(all(feature = "viewer", target_os = "linux"))]

mod display;

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use display::{Display, Process, Spot, until};
use samestep_replay::recording::Recording;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_samestep");
/// Within the picture, and clear of the legend, for one file and for two.
const PICTURE: [std::ops::Range<usize>; 2] = [180..900, 40..560];

/// A crate is pushed at tick 100, in a yard that lies `x` metres out.
fn yard(x: u32, speed: u32) -> String {
    let floor = format!("{{ name = 'floor', kind = 'static', position = [{x}, -0.5, 0], shape.box = [60, 1, 60] }}");
    let moving = format!("{{ name = 'crate', position = [{x}, 0.5, 0], shape.box = [1, 1, 1] }}");
    let still = format!("{{ name = 'post', kind = 'kinematic', position = [{}, 0.5, -2], shape.sphere = 0.5 }}", x + 5);
    format!(
        "steps = 200\nbody = [{floor}, {moving}, {still}]\naction = [{{ tick = 100, body = 'crate', velocity = [{speed}, 0, 0] }}]"
    )
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a.toml", yard(0, 4)), ("b.toml", yard(0, 6)), ("far.toml", yard(1_000_000, 4))] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn samestep(mut command: Command, folder: &Path, arguments: &str) -> Command {
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn open(display: &Display, folder: &Path, arguments: &str) -> Process {
    Process(samestep(display.command(PROGRAM), folder, arguments).spawn().unwrap())
}

fn succeed(display: &Display, folder: &Path, arguments: &str) {
    assert!(open(display, folder, arguments).0.wait().unwrap().success(), "{arguments}");
}

fn is_orange([red, green, blue]: [i32; 3]) -> bool {
    red > green + 20 && green > blue + 20
}

fn is_pink([red, green, blue]: [i32; 3]) -> bool {
    red > green + 60 && blue > green
}

/// Where the scrubber has a tick.
fn scrubber(tick: usize) -> String {
    format!("mousemove {} 750", 13 + (tick * 1254 + 100) / 200)
}

#[test]
#[ignore = "needs Xvfb"]
fn the_pointer_selects_scrubs_and_drags_and_saving_or_closing_writes_the_recording() {
    let (display, folder) = (Display::start(), folder());
    let mut viewer = open(&display, folder.path(), "view a.toml --tick 0 --record played.replay");
    display.await_title("a.toml - tick 0 - samestep");
    let orange = || display.find(PICTURE, is_orange);
    let start @ Spot { x, y, .. } = until(orange, |spot| spot.pixels > 2000);
    display.input(&format!("mousemove {x} {y} click 1"));
    display.await_title("a.toml - tick 0 - crate - samestep");

    display.input(&format!("{} mousedown 1", scrubber(60)));
    display.await_title("a.toml - tick 60 - crate - samestep");
    display.input(&format!("{} mouseup 1", scrubber(180)));
    display.await_title("a.toml - tick 180 - crate - samestep");
    until(orange, |spot| spot.x > start.x + 80);
    display.input("key Left");
    display.await_title("a.toml - tick 179 - crate - samestep");
    display.input("key Home");
    display.await_title("a.toml - tick 0 - crate - samestep");

    display.input(&format!("mousemove {x} {y} mousedown 1 sleep 0.5 mousemove {x} {}", y - 220));
    until(orange, |spot| spot.pixels > 1000 && spot.y < start.y - 120);
    std::fs::write(folder.path().join("a-1.replay"), "taken").unwrap();
    display.input("mouseup 1 key ctrl+s");
    until(|| folder.path().join("a-2.replay").exists(), |&exists| exists);
    display.input("key ctrl+q");
    assert!(viewer.0.wait().unwrap().success());
    for name in ["played.replay", "a-2.replay"] {
        let markers = Recording::open(folder.path().join(name)).unwrap().markers().unwrap();
        assert_eq!(markers, [(samestep::Tick(1), "grab crate".to_owned())]);
        succeed(&display, folder.path(), &format!("verify {name}"));
    }
    assert_eq!(std::fs::read(folder.path().join("a-1.replay")).unwrap(), b"taken");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_key_jumps_to_the_first_difference_and_the_ghost_parts_from_the_marked_body() {
    let (display, folder) = (Display::start(), folder());
    succeed(&display, folder.path(), "run a.toml --record a.replay");
    succeed(&display, folder.path(), "run b.toml --record b.replay");
    let _viewer = open(&display, folder.path(), "view a.replay b.replay");
    display.await_title("a.replay and b.replay - tick 0 - samestep");
    // The flag of the first difference appears on the scrubber once it is known.
    until(|| display.find([0..1280, 730..750], is_pink), |spot| spot.pixels > 700);
    assert_eq!(display.find(PICTURE, is_pink).pixels, 0);
    display.input("key n");
    display.await_title("a.replay and b.replay - tick 101 - crate - samestep");
    let at_first = until(|| display.find(PICTURE, is_pink), |spot| spot.pixels > 1000);

    display.input("key End");
    let marked = until(|| display.find(PICTURE, is_pink), |spot| spot.x > at_first.x + 80);
    let is_cyan = |[red, green, blue]: [i32; 3]| blue > red + 50 && blue > green + 8 && green > 150;
    let beside = [marked.x + 90..marked.x + 290, marked.y - 20..560];
    until(|| display.find(beside.clone(), is_cyan), |ghost| ghost.pixels > 300);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_gallery_needs_no_files_and_a_click_opens_a_scene() {
    let (display, empty) = (Display::start(), tempfile::tempdir().unwrap());
    let _viewer = open(&display, empty.path(), "view");
    display.await_title("Gallery - samestep");
    let card = until(|| display.find([780..1000, 90..230], is_orange), |spot| spot.pixels > 0);
    display.input(&format!("mousemove {} {} click 1", card.x, card.y));
    until(
        || display.input("key Home search --onlyvisible --name . getwindowname"),
        |title| title.contains(" - tick 0"),
    );
    until(|| display.find(PICTURE, is_orange), |spot| spot.pixels > 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screenshot_is_lit_and_shadowed_and_has_the_same_pixels_a_thousand_kilometres_out() {
    let (display, folder) = (Display::start(), folder());
    let [near, far] = ["a", "far"].map(|name| {
        succeed(&display, folder.path(), &format!("view {name}.toml --screenshot {name}.png --tick 130"));
        let file = BufReader::new(File::open(folder.path().join(format!("{name}.png"))).unwrap());
        let (mut reader, mut bytes) = (png::Decoder::new(file).read_info().unwrap(), vec![0; 1280 * 800 * 3]);
        assert_eq!(reader.next_frame(&mut bytes).map(|frame| (frame.width, frame.height)).unwrap(), (1280, 800));
        let [columns, rows] = PICTURE;
        let places = rows.flat_map(|y| columns.clone().map(move |x| y * 1280 + x));
        Vec::from_iter(places.map(|place| bytes.as_chunks::<3>().0[place].map(i32::from)))
    });
    assert!(near == far);
    let count = |test: fn([i32; 3]) -> bool| near.iter().filter(|&&pixel| test(pixel)).count();
    let (sunny, shaded) = (count(|it| is_orange(it) && it[0] > 220), count(|it| is_orange(it) && it[0] < 180));
    let shadow = count(|[red, green, blue]| red < 80 && green < blue && blue < 115);
    assert!(sunny > 500 && shaded > 500 && (500..30_000).contains(&shadow), "{sunny} {shaded} {shadow}");

    let mut unknown =
        samestep(display.command(PROGRAM), folder.path(), "view a.toml --select nobody --screenshot no.png");
    let output = unknown.output().unwrap();
    assert!(output.status.code() == Some(2) && !folder.path().join("no.png").exists());
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no body \"nobody\" at tick 0"));
}

#[test]
#[ignore = "needs Xvfb"]
fn with_a_display_but_no_driver_it_says_so_and_exits_with_2() {
    let (display, folder) = (Display::start(), folder());
    let (mut command, none) =
        (samestep(display.command(PROGRAM), folder.path(), "view a.toml"), folder.path().join("none"));
    let lists = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
    let output = command.envs(lists.map(|list| (list, &none))).output().unwrap();
    let text = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && text.contains("needs a driver"), "{text}");
}

#[test]
fn with_no_display_or_a_bad_file_it_says_so_and_exits_with_2() {
    let folder = folder();
    let run =
        |arguments| samestep(Command::new(PROGRAM), folder.path(), arguments).env_remove("DISPLAY").output().unwrap();
    assert!(run("run a.toml --record a.replay --trace a.trace").status.success());
    std::fs::write(folder.path().join("bad.toml"), "stpes = 3").unwrap();
    std::fs::write(folder.path().join("notes.txt"), "hello").unwrap();
    std::fs::write(folder.path().join("cut.replay"), &std::fs::read(folder.path().join("a.replay")).unwrap()[..60])
        .unwrap();
    let cases = [
        ("view", "there is no display"),
        ("view a.toml --screenshot a.png --tick 5", "there is no display"),
        ("view bad.toml", "bad.toml:1:1"),
        ("view a.toml missing.replay", "missing.replay: cannot read it"),
        ("view notes.txt", "notes.txt: this is not a recording"),
        ("view cut.replay", "cut.replay: the recording is cut short"),
        ("view a.trace", "a trace holds only hashes"),
        ("view a.replay --tick 201", "there is no tick 201: they run from 0 to 200"),
        ("view a.replay --record b.replay", "--record needs one scene"),
        ("view a.replay --rollback", "rolling back needs one scene"),
        ("view a.toml --screenshot a.toml", "would overwrite an input"),
        ("view a.toml --screenshot nowhere/a.png", "nowhere/a.png"),
        ("view a.toml --size 5x5", "from 200 to 4096"),
        ("view a.toml --layers bones", "contacts, joints"),
        ("view a.toml a.toml a.toml", "a.toml"),
    ];
    for (arguments, cause) in cases {
        let output = run(arguments);
        let text = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && text.contains(cause), "{arguments}: {text}");
    }
    assert!(!folder.path().join("a.png").exists());
}
