//! A display of a test's own, with a real pointer and keyboard: Xvfb and xdotool. The example game's tests use it too.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a test that would never end meets this.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Display {
    name: String,
    _server: Process,
    folder: TempDir,
}

/// It is ended when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Display {
    pub fn start() -> Self {
        let (folder, mut command, mut number) = (tempfile::tempdir().unwrap(), Command::new("Xvfb"), String::new());
        command
            .args("-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 1280x800x24 -fbdir".split(' '))
            .arg(folder.path());
        let mut server =
            Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { name: format!(":{}", number.trim().parse::<u32>().unwrap()), _server: server, folder }
    }

    /// A program that will run on this display.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.name).env("XDG_RUNTIME_DIR", self.folder.path()).env_remove("WAYLAND_DISPLAY");
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Runs commands of xdotool, and gives what they print.
    pub fn input(&self, commands: &str) -> String {
        let output = self.command("xdotool").args(commands.split(' ')).output().expect("xdotool is installed");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Waits for the window to have this title, and gives it the keyboard, as a window manager would.
    #[track_caller]
    pub fn await_title(&self, title: &str) {
        until(|| self.input("search --onlyvisible --name . getwindowname"), |shown| shown == title);
        self.input("search --onlyvisible --name . windowfocus --sync");
    }

    /// The places of the pixels whose red, green and blue pass a test, within a range of columns and one of rows.
    pub fn find(&self, [columns, rows]: [std::ops::Range<usize>; 2], test: impl Fn([i32; 3]) -> bool) -> Spot {
        // The file is in the format of `xwd`: a header, a table of colours, and four bytes for each pixel.
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let word = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let pixel = |[x, y]: [usize; 2]| {
            [2, 1, 0].map(|byte| file[word(0) + 12 * word(19) + y * word(12) + 4 * x + byte].into())
        };
        let found =
            Vec::from_iter(rows.flat_map(|y| columns.clone().map(move |x| [x, y])).filter(|&place| test(pixel(place))));
        let [x, y] = [0, 1].map(|axis| found.iter().map(|place| place[axis]).sum::<usize>() / found.len().max(1));
        Spot { pixels: found.len(), x, y }
    }
}

/// How many pixels, and their middle.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub pixels: usize,
    pub x: usize,
    pub y: usize,
}

/// Looks until it sees what it wants, and gives that.
#[track_caller]
pub fn until<T: std::fmt::Debug>(mut look: impl FnMut() -> T, is_wanted: impl Fn(&T) -> bool) -> T {
    let start = Instant::now();
    loop {
        let seen = look();
        if is_wanted(&seen) {
            return seen;
        }
        assert!(start.elapsed() < PATIENCE, "it stays at {seen:?}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
