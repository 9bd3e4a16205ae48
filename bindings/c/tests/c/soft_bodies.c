// Soft bodies are built, pinned, blown and read.
#include "support.h"

// Frees the description.
static SstBodyId spawn_soft(SstWorld *world, SstSoftDef *def, SstPosition position) {
    SstBodyDef body = body_def(SST_BODY_KIND_SOFT, NULL, position);
    SstBodyId id = spawn(world, &body);
    OK(sst_set_soft_body(world, id, def));
    OK(sst_soft_def_free(def));
    return id;
}

static SstSoftState soft_state(const SstView *view, SstBodyId body) {
    OUTPUT(SstSoftState, state);
    OK(sst_soft_state(view, body, &state));
    return state;
}

static size_t length_of(const SstSoftDef *def, SstSoftList list) {
    size_t count;
    OK(sst_soft_def_list(def, list, NULL, 0, &count));
    return count;
}

static void a_rope_hangs_its_length_under_its_pin(void) {
    SstWorld *world = world_with_floor();
    SstSoftDef *def;
    OK(sst_soft_def_rope(vec(0, 0, 0), vec(0, -2, 0), 9, &def));
    SstBodyId rope = spawn_soft(world, def, at(0, 5, 0));
    const uint32_t top = 0;
    OK(sst_pin(world, rope, &top, 1, SST_PIN_KIND_WORLD, SST_NONE));
    OK(sst_move_pin(world, rope, top, at(0, 4.9, 0)));
    run(world, 120);
    SstPosition end;
    OK(sst_soft_position(world, rope, 8, &end));
    NEAR(end.y, 2.9, 0.02);

    SstPin pin;
    size_t count;
    OK(sst_pin(world, rope, &top, 1, SST_PIN_KIND_BODY, FLOOR));
    OK(sst_soft_pins(world, rope, &pin, 1, &count));
    CHECK(count == 1 && pin.holder == FLOOR && pin.particle == top);
    OK(sst_world_free(world));
}

static void wind_lifts_a_cloth_whose_vertices_go_into_a_buffer(void) {
    SstWorld *world = weightless_world();
    SstSoftDef *def;
    OK(sst_soft_def_cloth(2, 2, 3, 3, &def));
    SstBodyId cloth = spawn_soft(world, def, at(0, 5, 0));
    struct {
        SstVec3 offset, normal, velocity;
    } vertices[9];
    size_t count;
    OK(sst_soft_particles(world, cloth, SST_PARTICLE_DATA_OFFSETS, &vertices->offset, sizeof *vertices, 9, &count));
    OK(sst_soft_particles(world, cloth, SST_PARTICLE_DATA_NORMALS, &vertices->normal, sizeof *vertices, 9, &count));
    OK(sst_set_wind(world, cloth, vec(0, 3, 0)));
    run(world, 10);
    OK(sst_soft_particles(world, cloth, SST_PARTICLE_DATA_VELOCITIES, &vertices->velocity, sizeof *vertices, 9,
                          &count));
    NEAR(vertices[8].offset.x, 1, 1e-6);
    NEAR(vertices[8].normal.y, 1, 1e-6);
    CHECK(vertices[4].velocity.y > 0 && vertices[4].velocity.y < 3 && soft_state(world, cloth).wind.y == 3);
    OK(sst_world_free(world));
}

static void solids_and_skins_have_their_parts_and_volumes(void) {
    SstWorld *world = weightless_world();
    SstSoftDef *def;
    OK(sst_soft_def_block(vec(1, 2, 3), 2, 3, 4, &def));
    SstSoftState block = soft_state(world, spawn_soft(world, def, at(0, 0, 0)));
    CHECK(block.particle_count == 24);
    NEAR(block.volume, 6, 1e-4);
    OK(sst_soft_def_ball(1, 1, &def));
    CHECK(soft_state(world, spawn_soft(world, def, at(9, 0, 0))).particle_count == 42);

    const SstVec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const uint32_t indices[] = {0, 1, 2, 3};
    OK(sst_soft_def_solid(corners, sizeof *corners, 4, indices, 1, &def));
    CHECK(length_of(def, SST_SOFT_LIST_EDGES) == 6 * 2 && length_of(def, SST_SOFT_LIST_TRIANGLES) == 4 * 3);
    OK(sst_soft_def_free(def));
    OK(sst_soft_def_surface(corners, sizeof *corners, 3, indices, 1, &def));
    CHECK(length_of(def, SST_SOFT_LIST_EDGES) == 3 * 2 && length_of(def, SST_SOFT_LIST_TETRAHEDRA) == 0);
    OK(sst_soft_def_free(def));
    OK(sst_world_free(world));
}

static void a_description_is_made_by_hand_and_read_back(void) {
    SstWorld *world = weightless_world();
    SstVec3 ends[] = {{0, 0, 0}, {2, 0, 0}};
    const uint32_t edge[] = {0, 1};
    SstSoftDef *def;
    OK(sst_soft_def_new(ends, sizeof *ends, 2, &def));
    FAILS(sst_soft_def_set_list(def, SST_SOFT_LIST_TRIANGLES, edge, 2), SST_BAD_ARGUMENT, "groups of 3");
    OK(sst_soft_def_set_list(def, SST_SOFT_LIST_EDGES, edge, 2));
    OUTPUT(SstSoftTuning, tuning);
    OK(sst_soft_def_tuning(def, &tuning));
    tuning.stretch = 0.25f;
    OK(sst_soft_def_set_tuning(def, &tuning));

    SstBodyId body = spawn_soft(world, def, at(0, 0, 0));
    size_t count;
    OUTPUT(SstSoftTuning, read);
    OK(sst_soft_def_of(world, body, &def));
    OK(sst_soft_def_tuning(def, &read));
    ends[1].x = 0;
    OK(sst_soft_def_particles(def, ends, sizeof *ends, 2, &count));
    CHECK(read.stretch == 0.25f && read.rate == 960 && ends[1].x == 2 && length_of(def, SST_SOFT_LIST_EDGES) == 2);
    OK(sst_soft_def_free(def));
    OK(sst_world_free(world));
}

int main(void) {
    a_rope_hangs_its_length_under_its_pin();
    wind_lifts_a_cloth_whose_vertices_go_into_a_buffer();
    solids_and_skins_have_their_parts_and_volumes();
    a_description_is_made_by_hand_and_read_back();
    return 0;
}
