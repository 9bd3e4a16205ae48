// Vehicles are built, tuned, driven and read.
#include "support.h"

static SstBodyId spawn_car(SstWorld *world) {
    SstBodyDef chassis = body_def(SST_BODY_KIND_DYNAMIC, box(1.8f, 1, 4.2f), at(0, 0.75, 0));
    SstVehicleDef *car;
    chassis.mass_properties.mass = (SstOptionalFloat){1, 1500};
    chassis.mass_properties.centre_of_mass.is_set = 1;
    OK(sst_vehicle_def_preset(SST_VEHICLE_PRESET_CAR, vec(1.8f, 1, 4.2f), 1500,
                              &chassis.mass_properties.centre_of_mass.value, &car));
    SstBodyId id = spawn(world, &chassis);
    OK(sst_set_vehicle(world, id, car));
    OK(sst_vehicle_def_free(car));
    return id;
}

static void a_car_stands_on_its_wheels_and_drives_off(void) {
    SstWorld *world = world_with_floor();
    SstBodyId car = spawn_car(world);
    run(world, 120);
    SstWheelState wheels[4];
    size_t count;
    OK(sst_vehicle_wheels(world, car, wheels, sizeof *wheels, COUNT(wheels), &count));
    CHECK(count == 4 && wheels[3].is_touching && wheels[3].collider.body == FLOOR);
    NEAR(wheels[0].load + wheels[1].load + wheels[2].load + wheels[3].load, 1500 * GRAVITY, 150);

    SstControls controls;
    OK(sst_controls_init(&controls, sizeof controls));
    controls.throttle = 1;
    OK(sst_drive(world, car, &controls));
    run(world, 120);
    OUTPUT(SstVehicleState, state);
    OUTPUT(SstControls, held);
    OK(sst_set_gear(world, car, 3));
    OK(sst_vehicle_state(world, car, &state));
    OK(sst_vehicle_controls(world, car, &held));
    CHECK(state.speed > 3 && state.gear == 3 && held.throttle == 1);
    NEAR(state.speed, sst_vec3_length(state_of(world, car).velocity), 0.1);
    OK(sst_remove_vehicle(world, car));
    FAILS(sst_vehicle_state(world, car, &state), SST_WRONG_KIND, "vehicle");
    OK(sst_world_free(world));
}

// Every part of one description is read, and set on another.
static SstVehicleDef *copy_part_by_part(const SstVehicleDef *original) {
    SstVehicleDef *copy;
    SstWheel wheels[12];
    SstCurvePoint points[16];
    SstAntiRollBar bars[12];
    SstDifferential differentials[12];
    float gears[12];
    size_t wheel_count, count;
    OK(sst_vehicle_def_wheels(original, wheels, sizeof *wheels, COUNT(wheels), &wheel_count));
    OK(sst_vehicle_def_new(wheels, wheel_count, &copy));
    for (size_t wheel = 0; wheel < wheel_count; wheel++) {
        for (SstCurve curve = SST_CURVE_TORQUE; curve <= SST_CURVE_ACROSS; curve++) {
            OK(sst_vehicle_def_curve(original, curve, wheel, points, COUNT(points), &count));
            OK(sst_vehicle_def_set_curve(copy, curve, wheel, points, count));
        }
    }
    OUTPUT(SstVehicleTuning, tuning);
    OK(sst_vehicle_def_tuning(original, &tuning));
    OK(sst_vehicle_def_set_tuning(copy, &tuning));
    OK(sst_vehicle_def_gears(original, gears, COUNT(gears), &count));
    OK(sst_vehicle_def_set_gears(copy, gears, count));
    OK(sst_vehicle_def_anti_roll_bars(original, bars, COUNT(bars), &count));
    OK(sst_vehicle_def_set_anti_roll_bars(copy, bars, count));
    OK(sst_vehicle_def_differentials(original, differentials, COUNT(differentials), &count));
    OK(sst_vehicle_def_set_differentials(copy, differentials, count));
    return copy;
}

static void each_preset_can_be_made_from_its_parts(void) {
    SstWorld *world = weightless_world();
    SstBodyId chassis = spawn_car(world);
    for (SstVehiclePreset kind = SST_VEHICLE_PRESET_CAR; kind <= SST_VEHICLE_PRESET_MOTORCYCLE; kind++) {
        SstVehicleDef *preset;
        OK(sst_vehicle_def_preset(kind, vec(1.8f, 1, 4.2f), 1500, NULL, &preset));
        SstVehicleDef *copy = copy_part_by_part(preset);
        OK(sst_set_vehicle(world, chassis, preset));
        uint64_t expected = checksum_of(world);
        OK(sst_set_vehicle(world, chassis, copy));
        CHECK(checksum_of(world) == expected);
        OK(sst_vehicle_def_free(preset));
        OK(sst_vehicle_def_free(copy));
    }
    OK(sst_world_free(world));
}

static void a_car_is_tuned_where_it_stands(void) {
    SstWorld *world = world_with_floor();
    SstBodyId car = spawn_car(world);
    SstVehicleDef *def;
    SstWheel wheels[4], spare;
    size_t count;
    OK(sst_vehicle_def_of(world, car, &def));
    OK(sst_vehicle_def_set_driven(def, SST_DRIVEN_WHEELS_REAR));
    OK(sst_vehicle_def_wheels(def, wheels, sizeof *wheels, COUNT(wheels), &count));
    for (size_t i = 0; i < count; i++)
        CHECK((wheels[i].drive > 0) == (wheels[i].steering == 0));

    OK(sst_wheel_init(&spare, sizeof spare));
    spare.position = wheels[0].position;
    spare.radius = 0.5f;
    FAILS(sst_vehicle_def_set_wheel(def, 4, &spare), SST_OUT_OF_RANGE, "no wheel 4");
    OK(sst_vehicle_def_set_wheel(def, 0, &spare));
    OK(sst_vehicle_def_wheels(def, wheels, sizeof *wheels, COUNT(wheels), &count));
    NEAR(wheels[0].width, 0.6 * 0.5, 1e-6);

    // With wheels that stand on nothing, it comes down on its underside.
    SstFilter nothing;
    OK(sst_filter_init(&nothing, sizeof nothing));
    nothing.mask = 0;
    OK(sst_vehicle_def_set_filter(def, &nothing));
    OK(sst_set_vehicle(world, car, def));
    run(world, 60);
    NEAR(state_of(world, car).position.y, 0.5, 0.01);
    OK(sst_vehicle_def_free(def));
    OK(sst_world_free(world));
}

int main(void) {
    a_car_stands_on_its_wheels_and_drives_off();
    each_preset_can_be_made_from_its_parts();
    a_car_is_tuned_where_it_stands();
    return 0;
}
