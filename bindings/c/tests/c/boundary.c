// Bad input is an error that names its cause and changes nothing, and an older program keeps working.
#include "support.h"

#include <fenv.h>

static void the_library_knows_its_versions(void) {
    CHECK(sst_interface_version() == SST_INTERFACE_VERSION);
    CHECK(strchr(sst_version(), '.') && strcmp(sst_last_error(), "") == 0);
    // A trace's header record starts with its kind, and then the simulation version.
    Bytes trace = read_file("stack.trace");
    CHECK(sst_simulation_version() == trace.data[21]);
    free(trace.data);
    OK(sst_selftest());
}

static void a_null_pointer_is_an_error(void) {
    SstWorld *world = weightless_world();
    SstShape *shape = (SstShape *)world;
    SstBodyDef shapeless = body_def(SST_BODY_KIND_DYNAMIC, NULL, at(0, 0, 0));
    size_t count;
    FAILS(sst_step(NULL), SST_NULL_POINTER, "SstWorld");
    FAILS(sst_tick(NULL, NULL), SST_NULL_POINTER, "SstView");
    FAILS(sst_tick(world, NULL), SST_NULL_POINTER, "null");
    FAILS(sst_world_new(NULL, NULL), SST_NULL_POINTER, "new handle");
    FAILS(sst_spawn(world, NULL, NULL), SST_NULL_POINTER, "SstBodyDef");
    FAILS(sst_spawn(world, &shapeless, NULL), SST_NULL_POINTER, "neither a shape");
    FAILS(sst_set_name(world, 0, NULL), SST_NULL_POINTER, "null");
    FAILS(sst_step_with_hook(world, NULL, NULL), SST_NULL_POINTER, "hook");
    FAILS(sst_poses(world, SST_BODIES_ALL, NULL, sizeof(SstPose), 1, &count), SST_NULL_POINTER, "SstPose");
    FAILS(sst_shape_hull(NULL, sizeof(SstVec3), 4, &shape), SST_NULL_POINTER, "SstVec3");
    CHECK(shape == NULL);
    OK(sst_world_free(NULL));
    OK(sst_world_free(world));
}

static void a_stale_id_is_an_error(void) {
    SstWorld *world = weightless_world();
    SstBodyId gone = spawn_ball(world, at(0, 0, 0)), kept = spawn_ball(world, at(5, 0, 0));
    OK(sst_remove(world, gone));
    uint64_t before = checksum_of(world);
    OUTPUT(SstBodyState, state);
    size_t count;
    FAILS(sst_body_state(world, gone, &state), SST_NO_SUCH_BODY, "body");
    FAILS(sst_wake(world, gone), SST_NO_SUCH_BODY, "body");
    FAILS(sst_wake(world, SST_NONE), SST_NO_SUCH_BODY, "body");
    FAILS(sst_body_contacts(world, gone, NULL, 0, 0, &count), SST_NO_SUCH_BODY, "body");
    FAILS(sst_remove_collider(world, (SstColliderId){kept, 7}), SST_NO_SUCH_COLLIDER, "collider");
    FAILS(sst_remove_joint(world, 3), SST_NO_SUCH_JOINT, "joint");
    CHECK(checksum_of(world) == before);
    OK(sst_world_free(world));
}

static void enums_flags_and_handles_are_checked(void) {
    SstWorld *world = weightless_world();
    SstBodyId ball = spawn_ball(world, at(0, 0, 0));
    SstBodyDef body = body_def(SST_BODY_KIND_DYNAMIC, sphere(1), at(0, 0, 0));
    uint64_t before = checksum_of(world), tick;
    FAILS(sst_set_kind(world, ball, 99), SST_BAD_ARGUMENT, "99 is not an SstBodyKind");
    FAILS(sst_set_enabled(world, ball, 2), SST_BAD_ARGUMENT, "0 or 1");
    FAILS(sst_set_locks(world, ball, 64), SST_BAD_ARGUMENT, "six bits");
    FAILS(sst_set_name(world, ball, "\xff"), SST_BAD_ARGUMENT, "UTF-8");
    FAILS(sst_set_velocity(world, ball, vec(NAN, 0, 0)), SST_OUT_OF_RANGE, "NaN");
    FAILS(sst_teleport(world, ball, at(NAN, 0, 0), NULL), SST_OUT_OF_RANGE, "");
    FAILS(sst_jump(world, ball, 1), SST_WRONG_KIND, "character");
    FAILS(sst_tick(body.shape, &tick), SST_BAD_ARGUMENT, "SstView");
    FAILS(sst_shape_free((SstShape *)world), SST_BAD_ARGUMENT, "not an SstShape");
    body.can_sleep = 7;
    FAILS(sst_spawn(world, &body, NULL), SST_BAD_ARGUMENT, "can_sleep: 7");
    CHECK(checksum_of(world) == before);
    body.can_sleep = 1;
    body.key = 5;
    OK(sst_spawn(world, &body, NULL));
    FAILS(sst_spawn(world, &body, NULL), SST_KEY_IN_USE, "5");
    OK(sst_world_free(world));
}

// Each struct is on the heap, where the sanitizer sees a copy that goes past its end.
static void an_older_and_smaller_struct_works(void) {
    SstWorld *world;
    OK(sst_world_new(NULL, &world));
    const size_t def_size = offsetof(SstBodyDef, velocity), state_size = offsetof(SstBodyState, centre_of_mass);
    SstBodyDef whole = body_def(SST_BODY_KIND_DYNAMIC, sphere(1), at(0, 9, 0));
    unsigned char *def = malloc(def_size), *states = malloc(2 * state_size);
    if (!def || !states)
        abort();
    OK(sst_body_def_init((SstBodyDef *)def, def_size));
    memcpy(def + sizeof whole.size, &whole.kind, def_size - sizeof whole.size);
    SstBodyId first = spawn(world, (SstBodyDef *)def), second = spawn_ball(world, at(5, 0, 0));
    OK(sst_step(world));

    // The fields that it lacks have their defaults, so it is enabled and falls.
    SstBodyState state;
    OK(sst_output_init(states + state_size, state_size));
    OK(sst_body_state(world, first, (SstBodyState *)(states + state_size)));
    memcpy(&state, states + state_size, state_size);
    CHECK(state.size == state_size);
    NEAR(state.velocity.y, -GRAVITY / 60, 1e-6);

    size_t count;
    OK(sst_body_states(world, SST_BODIES_ALL, (SstBodyState *)states, state_size, 2, &count));
    memcpy(&state, states + state_size, state_size);
    CHECK(count == 2 && state.id == second && state.size == state_size);
    free(def);
    free(states);
    OK(sst_world_free(world));
}

static void a_size_that_is_unset_or_newer_is_refused(void) {
    SstWorld *world;
    SstSettings settings = {0};
    FAILS(sst_world_new(&settings, &world), SST_BAD_ARGUMENT, "init function");
    settings.size = sizeof settings + 8;
    FAILS(sst_world_new(&settings, &world), SST_BAD_ARGUMENT, "newer header");
    FAILS(sst_settings_init(&settings, sizeof settings + 8), SST_BAD_ARGUMENT, "newer header");
    FAILS(sst_output_init(&settings, 0), SST_BAD_ARGUMENT, "size of 0");
}

static void a_list_that_does_not_fit_says_so(void) {
    SstWorld *world = weightless_world();
    SstBodyId last = 0;
    for (int i = 0; i < 3; i++)
        last = spawn_ball(world, at(2 * i, 0, 0));
    struct {
        SstPose pose;
        int own;
    } sprites[3] = {{.own = 1}, {.own = 2}, {.own = 3}};
    size_t count;
    OK(sst_poses(world, SST_BODIES_ALL, NULL, 0, 0, &count));
    CHECK(count == 3);
    FAILS(sst_poses(world, SST_BODIES_ALL, &sprites->pose, sizeof *sprites, 2, &count), SST_BUFFER_TOO_SMALL, "are 3");
    CHECK(count == 3 && sprites[1].pose.position.x == 2 && sprites[2].pose.body == 0);
    OK(sst_poses(world, SST_BODIES_ALL, &sprites->pose, sizeof *sprites, 3, &count));
    CHECK(sprites[2].pose.body == last && sprites[0].own == 1 && sprites[2].own == 3);
    FAILS(sst_poses(world, SST_BODIES_ALL, &sprites->pose, 8, 3, &count), SST_BAD_ARGUMENT, "stride");
    FAILS(sst_poses(world, SST_BODIES_ALL, &sprites->pose, 64, SIZE_MAX, &count), SST_BAD_ARGUMENT, "no memory");

    char name[5];
    OK(sst_set_name(world, last, "apple"));
    FAILS(sst_body_name(world, last, name, sizeof name, &count), SST_BUFFER_TOO_SMALL, "");
    CHECK(count == 6 && name[0] == 0);
    OK(sst_world_free(world));
}

static void reenter(void *user, const SstHookedContact *contact, SstContactRules *rules) {
    uint64_t tick;
    FAILS(sst_step(user), SST_BUSY, "in use");
    FAILS(sst_remove(user, contact->a.body), SST_BUSY, "in use");
    FAILS(sst_tick(user, &tick), SST_BUSY, "in use");
    FAILS(sst_world_free(user), SST_BUSY, "in use");
    rules->is_solid = 9;
}

static void a_callback_cannot_reenter_its_world(void) {
    SstWorld *world = world_with_floor();
    SstColliderDef collider;
    OK(sst_collider_def_init(&collider, sizeof collider));
    SstBodyId ball = spawn_ball(world, at(0, 0.5, 0));
    collider.shape = sphere(0.5f);
    collider.is_hooked = 1;
    OK(sst_set_collider(world, first_collider(ball), &collider));
    uint64_t before = checksum_of(world);
    FAILS(sst_step_with_hook(world, reenter, world), SST_BAD_ARGUMENT, "is_solid");
    CHECK(checksum_of(world) == before);
    OK(sst_world_free(world));
}

static void a_thread_in_another_float_mode_is_refused_until_it_enters_ours(void) {
    SstWorld *world = weightless_world();
    uint32_t saved;
    CHECK(fesetround(FE_UPWARD) == 0);
    FAILS(sst_step(world), SST_FLOAT_MODE, "round");
    OK(sst_float_mode_enter(&saved));
    OK(sst_step(world));
    OK(sst_float_mode_leave(saved));
    FAILS(sst_float_mode_check(), SST_FLOAT_MODE, "round");
    CHECK(fesetround(FE_TONEAREST) == 0);
#ifdef __x86_64__
    const unsigned usual = __builtin_ia32_stmxcsr(), flushing = 0x8040;
    __builtin_ia32_ldmxcsr(usual | flushing);
    FAILS(sst_step(world), SST_FLOAT_MODE, "flushes");
    OK(sst_float_mode_enter(&saved));
    OK(sst_step(world));
    OK(sst_float_mode_leave(saved));
    CHECK((__builtin_ia32_stmxcsr() & flushing) == flushing);
    __builtin_ia32_ldmxcsr(usual);
#endif
    OK(sst_float_mode_check());
    OK(sst_world_free(world));
}

int main(void) {
    the_library_knows_its_versions();
    a_null_pointer_is_an_error();
    a_stale_id_is_an_error();
    enums_flags_and_handles_are_checked();
    an_older_and_smaller_struct_works();
    a_size_that_is_unset_or_newer_is_refused();
    a_list_that_does_not_fit_says_so();
    a_callback_cannot_reenter_its_world();
    a_thread_in_another_float_mode_is_refused_until_it_enters_ours();
    return 0;
}
