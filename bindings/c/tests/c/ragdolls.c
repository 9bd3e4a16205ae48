// Ragdolls are built, posed, driven and tied to a skeleton.
#include "support.h"

// An arm along x, of two bones that are a metre long, with a hinge about z.
static SstRagdoll *arm(void) {
    SstHingeJoint elbow;
    SstBone bones[2];
    SstRagdoll *ragdoll;
    OK(sst_hinge_joint_init(&elbow, sizeof elbow));
    for (int i = 0; i < 2; i++) {
        OK(sst_bone_init(&bones[i], sizeof *bones));
        bones[i].name = i == 0 ? "upper" : "lower";
        bones[i].pivot = vec((float)i, 0, 0);
        bones[i].end = vec((float)i + 1, 0, 0);
        bones[i].radius = 0.1f;
    }
    bones[1].parent = "upper";
    bones[1].joint = &elbow;
    bones[1].axis = (SstOptionalVec3){1, {0, 0, 1}};
    OK(sst_ragdoll_new(bones, 2, 10, 20, &ragdoll));
    return ragdoll;
}

static void a_humanoid_has_its_mass_and_keys_and_is_thrown(void) {
    SstWorld *world = weightless_world();
    SstRagdoll *plan, *ragdoll;
    OK(sst_ragdoll_humanoid(1.75f, 70, 0, &plan));
    OK(sst_ragdoll_with_keys(plan, 100, 200, &ragdoll));
    SstBoneIds bones[14];
    char name[16];
    size_t count;
    OK(sst_ragdoll_bone_name(ragdoll, 3, name, sizeof name, &count));
    OK(sst_ragdoll_bones(ragdoll, bones, COUNT(bones), &count));
    CHECK(strcmp(name, "head") == 0 && bones[0].parent == -1 && bones[0].joint == SST_NONE);
    CHECK(bones[1].body == 101 && bones[1].joint == 200 && bones[1].parent == 0);

    SstQuat rotations[14];
    SstRagdollPose from = {{0, 0, 0}, rotations, 13};
    FAILS(sst_ragdoll_rest_pose(ragdoll, at(5, 0, 0), UNTURNED, &from), SST_BAD_ARGUMENT, "must be 14");
    from.rotation_count = 14;
    OK(sst_ragdoll_rest_pose(ragdoll, at(5, 0, 0), UNTURNED, &from));
    OK(sst_ragdoll_spawn(ragdoll, world, &from));
    SstRagdollPose to = from;
    to.position.x += 1;
    OK(sst_ragdoll_teleport(ragdoll, world, &to));
    OK(sst_ragdoll_launch(ragdoll, world, &from, &to, 0.5f));
    double momentum = 0;
    for (size_t i = 0; i < count; i++)
        momentum += state_of(world, bones[i].body).mass * state_of(world, bones[i].body).velocity.x;
    NEAR(momentum, 70 * 2, 0.01);
    NEAR(state_of(world, 100).position.x, 6, 1e-6);

    OK(sst_ragdoll_remove(ragdoll, world));
    FAILS(sst_ragdoll_relax(ragdoll, world), SST_NO_SUCH_BODY, "100");
    OK(sst_ragdoll_free(plan));
    OK(sst_ragdoll_free(ragdoll));
    OK(sst_world_free(world));
}

static void an_arm_follows_a_skeleton_and_gives_its_pose_back(void) {
    SstWorld *world = weightless_world();
    SstRagdoll *ragdoll = arm();
    SstQuat rotations[2];
    SstRagdollPose pose = {{0, 0, 0}, rotations, 2};
    OK(sst_ragdoll_rest_pose(ragdoll, at(0, 0, 0), UNTURNED, &pose));
    OK(sst_ragdoll_spawn(ragdoll, world, &pose));

    const SstSkeletonBone skeleton[] = {{-1, {{0, 0, 0}, {0, 0, 0, 1}}}, {0, {{1, 0, 0}, {0, 0, 0, 1}}}};
    const uint32_t matches[] = {0, 1};
    const SstQuat bent = sst_quat_from_axis_angle(vec(0, 0, 1), 1);
    SstTransform transforms[] = {skeleton[0].bind, {{1, 0, 0}, bent}};
    SstMapping *mapping;
    OK(sst_mapping_new(ragdoll, &pose, skeleton, 2, matches, &mapping));
    OK(sst_mapping_read(mapping, at(0, 0, 0), UNTURNED, transforms, 2, &pose));
    OK(sst_ragdoll_drive(ragdoll, world, &pose, (const float[]){1, 2}));
    run(world, 120);
    OK(sst_ragdoll_relax(ragdoll, world));

    rotations[1] = transforms[1].rotation = UNTURNED;
    OK(sst_ragdoll_pose(ragdoll, world, &pose));
    OK(sst_mapping_write(mapping, &pose, at(0, 0, 0), UNTURNED, transforms, 2));
    NEAR(sst_quat_angle_between(transforms[1].rotation, bent), 0, 0.02);
    OK(sst_mapping_free(mapping));
    OK(sst_ragdoll_free(ragdoll));
    OK(sst_world_free(world));
}

int main(void) {
    a_humanoid_has_its_mass_and_keys_and_is_thrown();
    an_arm_follows_a_skeleton_and_gives_its_pose_back();
    return 0;
}
