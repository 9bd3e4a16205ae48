//! Vehicles.

use serde_json::Value;

use super::language::*;
use super::{bodies, shapes};

fn curve() -> Value {
    any_of([number(), list(row(2, number()))])
}

fn wheel() -> Keys {
    let tyre = keys! {
        friction: number(), "Its grip at the peak of its curves";
        along: curve(), "Its grip by slip ratio";
        across: curve(), "Its grip by slip angle, in radians";
        rolling_resistance: number(), "How much it resists rolling";
    };
    keys! {
        radius: number(), "In metres";
        width: number(), "In metres";
        inertia: number(), "About its axle, in kg·m²";
        cast: word(&["cylinder", "sphere", "ray"]), "The shape with which it finds the ground";
        steering_degrees: number(), "Its angle at full steering";
        drive: number(), "Its share of the engine's torque";
        suspension: measures(&["travel", "frequency", "damping_ratio"]), "Its spring";
        tyre: table(tyre), "How it grips";
    }
}

fn drivetrain() -> Keys {
    let engine = keys! {
        torque: curve(), "By rpm, in N·m";
        inertia: number(), "In kg·m²";
        idle_rpm: number(), "The least at which it runs";
        max_rpm: number(), "The most at which it runs";
        drag: number(), "How much it brakes with no throttle";
        clutch_torque: number(), "The most that the clutch passes";
    };
    let gearbox = keys! {
        ratios: list(number()), "Of the forward gears";
        reverse: number(), "The ratio of the reverse gear";
        final_drive: number(), "Multiplies every ratio";
        shift_time: number(), "In seconds";
        automatic: flag(), "Whether it changes gear by itself";
        shift_up: number(), "The share of max_rpm over which it changes up";
        shift_down: number(), "The share of max_rpm under which it changes down";
    };
    let differential = keys! {
        sides: row(2, any_of([whole(), list(whole())])), "Each a wheel or a list of wheels";
        bias_ratio: number(), "How unequal the sides' torques may be";
        preload: number(), "The torque that it takes to turn them apart";
    };
    keys! {
        drive: word(&["front", "rear", "all"]), "Which wheels are driven, with differentials to suit";
        engine: table(engine), "What drives it";
        gearbox: table(gearbox), "Its gears";
        differentials: list(table(differential)), "What ties driven wheels together";
    }
}

pub fn running_gear() -> Keys {
    let placed = keys! {
        ..wheel();
        position: vector(), "On the chassis";
    };
    let bar = vec![("wheels", row(2, whole())), ("stiffness", number())];
    let brakes = vec![("torque", number()), ("front_bias", number()), ("handbrake", number()), ("anti_lock", flag())];
    keys! {
        ..drivetrain();
        wheels: list(table(placed)), "As many as the preset has change its wheels. Any other number starts afresh.";
        all_wheels: table(wheel()), "For each wheel that does not give its own";
        anti_roll_bars: list(table(bar)), "Springs between pairs of wheels";
        steering: table(vec![("time", number()), ("cornering", or_false(number()))]), "How fast and far it steers";
        brakes: table(brakes), "What stops it";
        tracks: or_false(measures(&["speed", "force"])), "It steers by its tracks' speeds";
        balance: any_of([measures(&["max_lean_degrees", "frequency"]), flag()]), "A rider who keeps it upright";
        wheel_filter: table(shapes::filter()), "What the wheels meet";
    }
}

pub fn vehicle() -> Value {
    table(keys! {
        ..bodies::body();
        ..running_gear();
        preset: word(&["car", "tank", "motorcycle"]), "What it starts from";
        size: vector(), "Of the preset";
    })
}
