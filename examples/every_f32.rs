//! Tries every `f32` on each function of one argument, and prints the worst error. It takes minutes for each.
//!
//! ```sh
//! cargo run --release --example every_f32             # all of them
//! cargo run --release --example every_f32 -- sqrt ln  # only these
//! ```

use std::process::ExitCode;

use oracle::{BOUND, FUNCTIONS};

#[path = "../tests/maths/oracle.rs"]
mod oracle;
// The library keeps the definition of the square root private, since `math::sqrt` is the same and faster.
#[path = "../src/math/root.rs"]
mod root;

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names = FUNCTIONS.map(|function| function.name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("unknown function `{unknown}`: choose from {}", names.join(", "));
        return ExitCode::FAILURE;
    }

    let every_input = || (0..=u32::MAX).map(f32::from_bits);
    let mut passed = true;
    for function in FUNCTIONS {
        let name = function.name;
        if !chosen.is_empty() && !chosen.iter().any(|choice| choice == name) {
            continue;
        }
        let (error, input) = function.worst(every_input());
        println!("{name:4}  {error:.6} ulp at {input:e}");
        passed &= error <= BOUND;
        if name == "sqrt" {
            let differs = |&x: &f32| (function.ours)(x).to_bits() != root::float_root(x).to_bits();
            let differences = every_input().filter(differs).count();
            println!("{name:4}  differs from its integer definition on {differences} inputs");
            passed &= differences == 0;
        }
    }
    if passed {
        ExitCode::SUCCESS
    } else {
        eprintln!("failed: the bound is {BOUND} ulp, and the square root must equal its definition");
        ExitCode::FAILURE
    }
}
