// Each command on a body does what mechanics says. A ball has 2 kg and a moment of 0.2, and a tick is 1/60 s.
#include "support.h"

static void impulses_and_forces_change_momentum(void) {
    SstWorld *world = weightless_world();
    SstBodyId a = spawn_ball(world, at(0, 0, 0)), b = spawn_ball(world, at(10, 0, 0));
    OK(sst_apply_impulse(world, a, vec(6, 0, 0)));
    OK(sst_apply_angular_impulse(world, a, vec(0, 1, 0)));
    OK(sst_apply_impulse_at(world, a, vec(0, 2, 0), at(0.5, 0, 0)));
    SstBodyState state = state_of(world, a);
    CHECK(state.velocity.x == 3 && state.velocity.y == 1 && state.mass == 2);
    NEAR(state.angular_velocity.y, 5, 1e-4);
    NEAR(state.angular_velocity.z, 5, 1e-4);
    SstVec3 velocity;
    OK(sst_body_velocity_at(world, a, at(1, 0, 0), &velocity));
    NEAR(velocity.y, 6, 1e-4);

    OK(sst_apply_force(world, b, vec(120, 0, 0)));
    OK(sst_apply_force_at(world, b, vec(0, 120, 0), at(10.5, 0, 0)));
    OK(sst_apply_torque(world, b, vec(12, 0, 0)));
    run(world, 1);
    state = state_of(world, b);
    NEAR(state.velocity.x, 1, 1e-4);
    NEAR(state.angular_velocity.x, 1, 1e-3);
    NEAR(state.angular_velocity.z, 5, 1e-3);
    OK(sst_world_free(world));
}

static void a_blast_falls_off_evenly_and_keeps_to_its_mask(void) {
    SstWorld *world = weightless_world();
    SstBodyId ball = spawn_ball(world, at(2.5, 0, 0));
    OK(sst_explode(world, at(0, 0, 0), 4, 8, 2));
    OK(sst_explode(world, at(0, 0, 0), 4, 8, 1));
    NEAR(state_of(world, ball).velocity.x, 2, 1e-4);
    OK(sst_world_free(world));
}

static void gravity_damping_and_locks_shape_motion(void) {
    SstWorld *world = weightless_world();
    SstBodyId faller = spawn_ball(world, at(0, 0, 0)), damped = spawn_ball(world, at(10, 0, 0));
    OK(sst_set_gravity(world, vec(0, -2, 0)));
    OK(sst_set_gravity_scale(world, faller, 3));
    OK(sst_set_locks(world, damped, 1 << SST_DOF_Y | 1 << SST_DOF_ABOUT_X));
    OK(sst_set_damping(world, damped, 1, 2));
    OK(sst_set_velocity(world, damped, vec(1, 0, 0)));
    OK(sst_set_angular_velocity(world, damped, vec(1, 1, 0)));
    run(world, 60);
    NEAR(state_of(world, faller).velocity.y, -6, 1e-3);
    SstBodyState state = state_of(world, damped);
    CHECK(state.position.y == 0 && state.angular_velocity.x == 0 && state.locks == 10);
    NEAR(state.velocity.x, exp(-1), 0.01);
    NEAR(state.angular_velocity.y, exp(-2), 0.01);
    OUTPUT(SstSettings, settings);
    OK(sst_settings(world, &settings));
    CHECK(settings.gravity.y == -2 && settings.rate == 60 && settings.sleep);
    OK(sst_world_free(world));
}

static void a_position_far_away_comes_back_with_every_bit(void) {
    SstWorld *world = weightless_world();
    SstBodyId ball = spawn_ball(world, at(0, 0, 0));
    const SstFixedPosition exact = {((int64_t)1999999 << 32) + 1, -1, 0};
    const SstQuat half_turn = {0, 1, 0, 0};
    OK(sst_teleport(world, ball, at(1, 0, 0), &half_turn));
    OK(sst_teleport(world, ball, sst_position_from_fixed(exact), NULL));
    SstBodyState state = state_of(world, ball);
    CHECK(sst_position_to_fixed(state.position).x == exact.x && state.rotation.y == 1);
    OK(sst_shift_origin(world, at(1999999, 0, 0)));
    CHECK(sst_position_to_fixed(state_of(world, ball).position).x == 1);
    OK(sst_world_free(world));
}

static void a_body_changes_its_kind_mass_and_labels(void) {
    SstWorld *world = weightless_world();
    SstBodyId ball = spawn_ball(world, at(0, 0, 0));
    const SstMassProperties weight = {{1, 5}, {1, {0, 1, 0}}, {1, {4, 4, 4}}, {0, 0, 0, 1}};
    OK(sst_set_mass(world, ball, &weight));
    OK(sst_apply_angular_impulse(world, ball, vec(8, 0, 0)));
    OK(sst_set_user_data(world, ball, UINT64_MAX - 1));
    OK(sst_set_name(world, ball, "ball"));
    SstBodyState state = state_of(world, ball);
    CHECK(state.mass == 5 && state.centre_of_mass.y == 1 && state.user_data == UINT64_MAX - 1);
    NEAR(state.angular_velocity.x, 2, 1e-5);
    char name[8];
    size_t count;
    OK(sst_body_name(world, ball, name, sizeof name, &count));
    CHECK(strcmp(name, "ball") == 0);

    SstHash before, after;
    OK(sst_body_hash(world, ball, &before));
    OK(sst_set_debris(world, ball, 1));
    OK(sst_body_hash(world, ball, &after));
    CHECK(memcmp(&before, &after, sizeof before) != 0);

    OK(sst_set_kind(world, ball, SST_BODY_KIND_KINEMATIC));
    OK(sst_move_to(world, ball, at(1, 0, 0), UNTURNED));
    run(world, 2);
    NEAR(state_of(world, ball).position.x, 1, 1e-5);
    OK(sst_set_enabled(world, ball, 0));
    CHECK(!state_of(world, ball).is_enabled);
    OK(sst_world_free(world));
}

static void only_bodies_that_may_sleep_do_and_then_are_not_listed_as_moved(void) {
    SstWorld *world = weightless_world();
    SstBodyId sleeper = spawn_ball(world, at(0, 0, 0)), sentry = spawn_ball(world, at(5, 0, 0));
    SstEvent event;
    OK(sst_set_can_sleep(world, sentry, 0));
    OK(sst_sleep(world, sleeper));
    run(world, 1);
    CHECK(find_event(world, SST_EVENT_KIND_SLEEP, &event) && event.a.body == sleeper && event.b.body == SST_NONE);
    run(world, 60);
    SstPose poses[2];
    size_t count;
    OK(sst_poses(world, SST_BODIES_MOVED, poses, sizeof *poses, COUNT(poses), &count));
    CHECK(count == 1 && poses[0].body == sentry && state_of(world, sleeper).is_asleep);
    OK(sst_wake(world, sleeper));
    CHECK(!state_of(world, sleeper).is_asleep);
    OK(sst_world_free(world));
}

static void rules_for_a_pair_let_it_pass_or_make_one_immovable(void) {
    for (int is_ignored = 0; is_ignored < 2; is_ignored++) {
        SstWorld *world = weightless_world();
        SstBodyId a = spawn_ball(world, at(0, 0, 0)), b = spawn_ball(world, at(2, 0, 0));
        OK(is_ignored ? sst_ignore_pair(world, a, b, UINT64_MAX) : sst_set_pair_mass_scales(world, a, b, 0, 1));
        OK(sst_set_velocity(world, a, vec(3, 0, 0)));
        run(world, 60);
        NEAR(state_of(world, a).velocity.x, 3, 1e-4);
        NEAR(state_of(world, b).velocity.x, is_ignored ? 0 : 3, 0.05);
        OK(sst_world_free(world));
    }
}

static void a_ball_of_half_the_density_of_water_floats_half_under(void) {
    SstWorld *world;
    OK(sst_world_new(NULL, &world));
    SstColliderDef pool;
    OK(sst_collider_def_init(&pool, sizeof pool));
    pool.shape = box(20, 10, 20);
    pool.is_sensor = 1;
    SstBodyDef basin = body_def(SST_BODY_KIND_STATIC, NULL, at(0, -5, 0));
    basin.colliders = &pool;
    basin.collider_count = 1;
    SstBodyId sea = spawn(world, &basin), buoy = spawn_ball(world, at(0, 0, 0));
    SstBodyId surfer = spawn_ball(world, at(50, 0, 0));

    SstWater water;
    OK(sst_water_init(&water, sizeof water));
    FAILS(sst_body_water(world, sea, &water), SST_WRONG_KIND, "no water");
    water.density = (float)(2 * 2 / (PI / 6));
    OK(sst_set_water(world, sea, &water));
    for (int tick = 0; tick < 60; tick++) {
        OK(sst_apply_wave(world, surfer, &water, at(50, 0, 0), vec(0, 1, 0)));
        run(world, 1);
    }
    NEAR(state_of(world, buoy).position.y, 0, 0.02);
    NEAR(state_of(world, surfer).position.y, 0, 0.02);
    OUTPUT(SstWater, held);
    OK(sst_body_water(world, sea, &held));
    CHECK(held.density == water.density);
    OK(sst_set_water(world, sea, NULL));
    CHECK(!state_of(world, sea).has_water);
    OK(sst_world_free(world));
}

int main(void) {
    impulses_and_forces_change_momentum();
    a_blast_falls_off_evenly_and_keeps_to_its_mask();
    gravity_damping_and_locks_shape_motion();
    a_position_far_away_comes_back_with_every_bit();
    a_body_changes_its_kind_mass_and_labels();
    only_bodies_that_may_sleep_do_and_then_are_not_listed_as_moved();
    rules_for_a_pair_let_it_pass_or_make_one_immovable();
    a_ball_of_half_the_density_of_water_floats_half_under();
    return 0;
}
