// Joints are edited and read.
#include "support.h"

static SstJointId hang(SstWorld *world, const void *params, SstBodyId body) {
    SstJointDef def;
    SstJointId id;
    OK(sst_joint_def_init(&def, sizeof def));
    def.params = params;
    def.second = body;
    def.name = "hook";
    def.user_data = 4;
    OK(sst_add_joint(world, &def, &id));
    return id;
}

static SstJointState joint_state(const SstView *view, SstJointId joint) {
    OUTPUT(SstJointState, state);
    OK(sst_joint_state(view, joint, &state));
    return state;
}

static void a_motor_turns_a_hinge_as_far_as_its_limit(void) {
    SstWorld *world = weightless_world();
    SstHingeJoint hinge;
    OK(sst_hinge_joint_init(&hinge, sizeof hinge));
    SstJointId joint = hang(world, &hinge, spawn_ball(world, at(0, 0, 0)));
    const SstMotor motor = {.kind = SST_MOTOR_KIND_VELOCITY, .speed = 2, .max_force = 100};
    const SstLimits limits = {.is_set = 1, .lower = 0, .upper = 1.5f};
    OK(sst_set_joint_motor(world, joint, SST_DOF_ABOUT_X, &motor));
    OK(sst_set_joint_limits(world, joint, SST_DOF_ABOUT_X, &limits));
    float angle;
    for (int half_seconds = 1; half_seconds <= 2; half_seconds++) {
        run(world, 30);
        OK(sst_joint_coordinate(world, joint, SST_DOF_ABOUT_X, &angle));
        NEAR(angle, fmin(half_seconds, 1.5), 0.02);
    }
    OK(sst_set_joint_motor(world, joint, SST_DOF_ABOUT_X, NULL));
    OK(sst_joint_params(world, joint, &hinge));
    CHECK(hinge.angle.motor.kind == SST_MOTOR_KIND_NONE && hinge.angle.limits.upper == 1.5f);

    SstGearJoint gear;
    OK(sst_gear_joint_init(&gear, sizeof gear));
    FAILS(sst_joint_params(world, joint, &gear), SST_WRONG_KIND, "hinge");
    gear.kind = 0;
    FAILS(sst_set_joint_kind(world, joint, &gear), SST_BAD_ARGUMENT, "SstJointKind");
    FAILS(sst_set_joint_kind(world, joint, NULL), SST_NULL_POINTER, "null");
    OK(sst_world_free(world));
}

static void a_spring_for_each_unit_of_mass_sags_by_gravity_over_its_stiffness(void) {
    SstWorld *world;
    SstSixDofJoint mount;
    OK(sst_world_new(NULL, &world));
    OK(sst_six_dof_joint_init(&mount, sizeof mount));
    mount.linear[1] = (SstAxis){.spring = {SST_SPRING_KIND_ACCELERATION, 100, 20}};
    SstBodyId ball = spawn_ball(world, at(0, 0, 0));
    SstJointId joint = hang(world, &mount, ball);
    run(world, 120);
    NEAR(state_of(world, ball).position.y, -GRAVITY / 100, 2e-3);
    OK(sst_joint_params(world, joint, &mount));
    CHECK(mount.linear[1].spring.kind == SST_SPRING_KIND_ACCELERATION && mount.linear[1].spring.damping == 20);
    OK(sst_world_free(world));
}

static void a_joint_carries_its_weight_and_breaks_past_its_strength(void) {
    SstWorld *world = world_with_floor();
    SstBodyId ball = spawn_ball(world, at(0, 5, 0));
    SstFixedJoint weld;
    OK(sst_fixed_joint_init(&weld, sizeof weld));
    SstJointId joint = hang(world, &weld, ball), listed;
    run(world, 20);
    SstJointState state = joint_state(world, joint);
    CHECK(state.kind == SST_JOINT_KIND_FIXED && state.first == SST_NONE && state.second == ball);
    CHECK(state.user_data == 4 && state.anchors[0].y == 5);
    NEAR(state.force.y, 2 * GRAVITY, 0.01);

    SstEvent event;
    OK(sst_set_joint_break_limits(world, joint, 10, INFINITY));
    run(world, 1);
    CHECK(find_event(world, SST_EVENT_KIND_BROKEN, &event) && event.joint == joint && event.force.y > 10);
    CHECK(joint_state(world, joint).is_broken);
    SstHash broken, mended;
    OK(sst_joint_hash(world, joint, &broken));
    OK(sst_set_joint_enabled(world, joint, 1));
    OK(sst_set_joint_collides(world, joint, 1));
    OK(sst_joint_hash(world, joint, &mended));
    state = joint_state(world, joint);
    CHECK(!state.is_broken && state.collides && memcmp(&broken, &mended, sizeof broken) != 0);

    char name[8];
    size_t count;
    OK(sst_joint_name(world, joint, name, sizeof name, &count));
    OK(sst_body_joints(world, ball, &listed, 1, &count));
    CHECK(strcmp(name, "hook") == 0 && listed == joint);
    OK(sst_remove_joint(world, joint));
    OK(sst_joints(world, &listed, 1, &count));
    CHECK(count == 0);
    OK(sst_world_free(world));
}

static void a_body_follows_its_joints_target_and_frames(void) {
    SstWorld *world = weightless_world();
    SstBodyId ball = spawn_ball(world, at(0, 0, 0));
    SstPoseMotorJoint pilot;
    OK(sst_pose_motor_joint_init(&pilot, sizeof pilot));
    pilot.linear = (SstDrive){.is_set = 1, .max_force = INFINITY};
    SstJointId joint = hang(world, &pilot, ball);
    OK(sst_set_joint_target(world, joint, UNTURNED, &(SstVec3){1, 0, 0}));
    OK(sst_move_joint(world, joint, at(0, 2, 0), NULL));
    run(world, 120);
    NEAR(state_of(world, ball).position.x, 1, 0.01);
    NEAR(state_of(world, ball).position.y, 2, 0.01);
    OK(sst_set_joint_frames(world, joint, (SstFrame){{0, 0, 3}, UNTURNED}, (SstFrame){{0, 0, 0}, UNTURNED}));
    run(world, 120);
    NEAR(state_of(world, ball).position.z, 3, 0.01);
    OK(sst_world_free(world));
}

int main(void) {
    a_motor_turns_a_hinge_as_far_as_its_limit();
    a_spring_for_each_unit_of_mass_sags_by_gravity_over_its_stiffness();
    a_joint_carries_its_weight_and_breaks_past_its_strength();
    a_body_follows_its_joints_target_and_frames();
    return 0;
}
