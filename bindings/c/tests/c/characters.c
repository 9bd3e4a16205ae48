// Characters walk, jump, crouch and slide.
#include "support.h"

static SstBodyId spawn_hero(SstWorld *world) {
    SstBodyDef hero = body_def(SST_BODY_KIND_CHARACTER, NULL, at(0, 0, 0));
    SstBodyId id = spawn(world, &hero);
    run(world, 5);
    return id;
}

static SstCharacterState character_state(const SstView *view, SstBodyId body) {
    OUTPUT(SstCharacterState, state);
    OK(sst_character_state(view, body, &state));
    return state;
}

static void it_walks_at_its_wish_and_jumps_as_high_as_its_speed_gives(void) {
    SstWorld *world = world_with_floor();
    SstBodyId hero = spawn_hero(world);
    OUTPUT(SstSurface, ground);
    OK(sst_character_surface(world, hero, SST_SIDE_GROUND, &ground));
    CHECK(ground.is_touching && ground.collider.body == FLOOR && ground.friction == 0.5f);
    OK(sst_walk(world, hero, vec(2, 0, 0)));
    OK(sst_jump(world, hero, (float)GRAVITY / 2));
    run(world, 30);
    NEAR(state_of(world, hero).position.x, 1, 0.04);
    NEAR(state_of(world, hero).position.y, GRAVITY / 8, 0.06);
    CHECK(character_state(world, hero).footing == SST_FOOTING_AIRBORNE);
    OK(sst_character_surface(world, hero, SST_SIDE_GROUND, &ground));
    CHECK(!ground.is_touching);
    OK(sst_world_free(world));
}

static void it_crouches_and_grows_only_where_there_is_room(void) {
    SstWorld *world = world_with_floor();
    SstBodyId hero = spawn_hero(world);
    SstBodyDef roof = body_def(SST_BODY_KIND_STATIC, box(9, 1, 9), at(0, 2.5, 0));
    spawn(world, &roof);
    FAILS(sst_resize_character(world, hero, 0.3f, 2.5f), SST_NO_ROOM, "room");
    OK(sst_resize_character(world, hero, 0.4f, 1.5f));
    OK(sst_crouch(world, hero, &(float){1}));
    run(world, 1);
    SstCharacterState state = character_state(world, hero);
    CHECK(state.is_crouching && state.height == 1 && state.radius == 0.4f);
    OK(sst_crouch(world, hero, NULL));
    run(world, 1);
    CHECK(character_state(world, hero).height == 1.5f);
    OK(sst_world_free(world));
}

static void it_slides_along_a_wall_unless_its_hits_would_be_lost(void) {
    SstWorld *world = world_with_floor();
    SstBodyId hero = spawn_hero(world);
    SstBodyDef def = body_def(SST_BODY_KIND_STATIC, box(1, 9, 9), at(2, 0, 0));
    SstBodyId wall = spawn(world, &def);
    SstSurface hits[4];
    SstVec3 moved;
    size_t count;
    uint64_t before = checksum_of(world);
    FAILS(sst_move_character(world, hero, vec(3, 0, 1), &moved, hits, sizeof *hits, 0, &count), SST_BUFFER_TOO_SMALL,
          "");
    CHECK(checksum_of(world) == before);
    OK(sst_move_character(world, hero, vec(3, 0, 1), &moved, hits, sizeof *hits, COUNT(hits), &count));
    CHECK(count > 0 && hits[0].collider.body == wall);
    NEAR(moved.x, 1.2, 0.03);
    NEAR(moved.z, 1, 1e-4);
    OK(sst_move_character(world, hero, vec(-1, 0, 0), NULL, NULL, 0, 0, NULL));
    NEAR(state_of(world, hero).position.x, 0.2, 0.03);
    OK(sst_world_free(world));
}

static void it_is_turned_and_given_another_controller(void) {
    SstWorld *world = weightless_world();
    SstBodyId hero = spawn_hero(world);
    OK(sst_set_character_up(world, hero, vec(2, 0, 0)));
    NEAR(character_state(world, hero).up.x, 1, 1e-6);
    OK(sst_turn_character(world, hero, (SstQuat){1, 0, 0, 0}));
    NEAR(character_state(world, hero).up.y, -1, 1e-6);

    SstController controller;
    OK(sst_controller_init(&controller, sizeof controller));
    controller.step_height = 0.5f;
    OK(sst_set_controller(world, hero, &controller));
    OUTPUT(SstController, read);
    OK(sst_character_controller(world, hero, &read));
    CHECK(read.step_height == 0.5f && read.walks && read.push_force == 400);
    OK(sst_world_free(world));
}

int main(void) {
    it_walks_at_its_wish_and_jumps_as_high_as_its_speed_gives();
    it_crouches_and_grows_only_where_there_is_room();
    it_slides_along_a_wall_unless_its_hits_would_be_lost();
    it_is_turned_and_given_another_controller();
    return 0;
}
