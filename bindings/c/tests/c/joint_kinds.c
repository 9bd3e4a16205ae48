// Builds golden/joints.toml by calls. It has every kind of joint, so a field that went astray would change its hash.
#include "support.h"

#include <stdio.h>

enum { UPPER = 1, LOWER, HAND, LAMP, GEAR, PINION, RACK, CART, WHEEL, BUCKET, WEIGHT, DRONE, GHOST, MUG, STICK };
#define WORLD SST_NONE

static const SstVec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};
static SstWorld *world;
static SstJointDef def;
static uint64_t joints;

// Adds `def`, reads its numbers back into `params`, and readies `def` for the next.
static void add(void *params, SstBodyId first, SstBodyId second) {
    def.params = params;
    def.first = first;
    def.second = second;
    def.key = joints++;
    OK(sst_add_joint(world, &def, NULL));
    // What is read back must mean the same.
    OK(sst_joint_params(world, def.key, params));
    OK(sst_set_joint_kind(world, def.key, params));
    OK(sst_joint_def_init(&def, sizeof def));
}

static SstSpring stiffness(float strength, float damping) {
    return (SstSpring){SST_SPRING_KIND_STIFFNESS, strength, damping};
}

static SstLimits limits(float lower, float upper) {
    return (SstLimits){.is_set = 1, .lower = lower, .upper = upper};
}

static SstMotor motor(float speed, float max_force) {
    return (SstMotor){.kind = SST_MOTOR_KIND_VELOCITY, .speed = speed, .max_force = max_force};
}

static void add_arm(void) {
    SstConeTwistJoint shoulder;
    OK(sst_cone_twist_joint_init(&shoulder, sizeof shoulder));
    shoulder.half_angles[0] = 0.4f;
    shoulder.half_angles[1] = 0.9f;
    shoulder.centre = vec(1, -0.3f, 0);
    shoulder.twist.limits = limits(-0.3f, 0.3f);
    shoulder.friction = 1;
    def.anchor = &(SstPosition){-12, 3, 0};
    add(&shoulder, WORLD, UPPER);

    SstBallJoint elbow;
    OK(sst_ball_joint_init(&elbow, sizeof elbow));
    elbow.drive = (SstDrive){1, 200, stiffness(150, 10)};
    elbow.target = sst_quat_from_axis_angle(Z, (float)(30 * (PI / 180)));
    def.anchor = &(SstPosition){-11, 3, 0};
    add(&elbow, UPPER, LOWER);

    SstFixedJoint wrist;
    OK(sst_fixed_joint_init(&wrist, sizeof wrist));
    wrist.angular = (SstSpring){SST_SPRING_KIND_FREQUENCY, 6, 0.3f};
    def.anchor = &(SstPosition){-10, 3, 0};
    add(&wrist, LOWER, HAND);

    SstDistanceJoint cord;
    OK(sst_distance_joint_init(&cord, sizeof cord));
    cord.stretch = (SstAxis){.limits = limits(-INFINITY, 0.1f)};
    add(&cord, HAND, LAMP);
}

static void add_gears(void) {
    SstHingeJoint hinge;
    OK(sst_hinge_joint_init(&hinge, sizeof hinge));
    hinge.angle.motor = motor(2, 80);
    def.axis = &Z;
    add(&hinge, WORLD, GEAR);
    hinge.angle = (SstAxis){.friction = 0.5f};
    def.axis = &Z;
    add(&hinge, WORLD, PINION);

    SstGearJoint teeth;
    OK(sst_gear_joint_init(&teeth, sizeof teeth));
    teeth.ratio = 0.5f;
    def.axis = &Z;
    add(&teeth, GEAR, PINION);

    SstSliderJoint rail;
    OK(sst_slider_joint_init(&rail, sizeof rail));
    rail.travel.limits = (SstLimits){1, -0.6f, 0.6f, stiffness(5000, 100)};
    add(&rail, WORLD, RACK);

    SstRackAndPinionJoint rack;
    OK(sst_rack_and_pinion_joint_init(&rack, sizeof rack));
    rack.radius = 0.2f;
    def.axis = &X;
    def.second_axis = &Z;
    add(&rack, RACK, PINION);
}

static void add_cart_and_well(void) {
    SstWheelJoint wheel;
    OK(sst_wheel_joint_init(&wheel, sizeof wheel));
    wheel.suspension = (SstAxis){.limits = limits(-0.1f, 0.2f), .spring = stiffness(4000, 300)};
    wheel.steering = (SstAxis){.motor = {.kind = SST_MOTOR_KIND_POSITION, .target = 0.3f, .max_force = 50}};
    wheel.spin.motor = motor(-4, 20);
    def.axis = &Z;
    def.normal = &Y;
    add(&wheel, CART, WHEEL);

    SstParallelJoint upright;
    OK(sst_parallel_joint_init(&upright, sizeof upright));
    add(&upright, WORLD, CART);

    SstPulleyJoint pulley;
    OK(sst_pulley_joint_init(&pulley, sizeof pulley));
    pulley.wheels[0] = at(4, 4, 0);
    pulley.wheels[1] = at(5, 4, 0);
    pulley.ratio = 2;
    add(&pulley, BUCKET, WEIGHT);
}

static void add_floaters(void) {
    SstPoseMotorJoint pilot;
    OK(sst_pose_motor_joint_init(&pilot, sizeof pilot));
    pilot.linear = (SstDrive){.is_set = 1, .max_force = 40};
    pilot.angular = (SstDrive){.is_set = 1, .max_force = 2};
    pilot.offset = vec(0.5f, 0.5f, 0);
    pilot.rotation = sst_quat_from_axis_angle(Y, (float)(120 * (PI / 180)));
    add(&pilot, WORLD, DRONE);

    SstNoCollisionJoint apart;
    OK(sst_no_collision_joint_init(&apart, sizeof apart));
    add(&apart, DRONE, GHOST);

    SstGrabJoint hand;
    OK(sst_grab_joint_init(&hand, sizeof hand));
    hand.max_force = 30;
    hand.friction = 0.02f;
    def.anchor = &(SstPosition){11.5, 2, 0};
    def.second_anchor = &(SstPosition){11, 1.07, 0.05};
    add(&hand, WORLD, MUG);

    SstSixDofJoint mount;
    OK(sst_six_dof_joint_init(&mount, sizeof mount));
    mount.linear[1] = (SstAxis){.spring = {SST_SPRING_KIND_FREQUENCY, 1.5f, 0}, .rest = 0.2f};
    mount.angular[0] = (SstAxis){.limits = limits(-0.5f, 0.5f)};
    mount.angular[1].is_locked = 0;
    mount.angular[2] = (SstAxis){.limits = limits(-0.3f, 0.8f)};
    add(&mount, WORLD, STICK);
}

static void print(void *user, const SstDifference *it) {
    fprintf(user, "joint %d: %s is %s, and not %s\n", (int)it->joint, it->field, it->first, it->second);
}

int main(void) {
    // The file gives the bodies.
    Bytes text = read_file("joints.toml"), trace = read_file("joints.trace");
    text.data[text.count] = 0;
    const SstFile file = {"joints.toml", text.data, strstr((char *)text.data, "\njoint = ") - (char *)text.data};
    SstScene *bodies, *whole;
    SstWorld *expected;
    OK(sst_scene_parse(&file, 1, &bodies));
    OK(sst_scene_read("joints.toml", &whole));
    OK(sst_scene_start(bodies, &world));
    OK(sst_scene_start(whole, &expected));

    OK(sst_joint_def_init(&def, sizeof def));
    add_arm();
    add_gears();
    add_cart_and_well();
    add_floaters();
    OK(sst_compare(world, expected, print, stderr));
    run(world, 90);
    CHECK(matches_trace(world, trace));

    OK(sst_world_free(world));
    OK(sst_world_free(expected));
    OK(sst_scene_free(bodies));
    OK(sst_scene_free(whole));
    free(text.data);
    free(trace.data);
    return 0;
}
