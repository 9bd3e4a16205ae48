// Bytes, differences, and what is no part of the state.
#include "support.h"

static void a_world_from_bytes_has_the_same_future_on_any_threads_and_vectors(void) {
    SstWorld *world = world_with_floor(), *copy;
    for (int i = 0; i < 5; i++)
        spawn_ball(world, at(0.1 * i, 1 + i, 0));
    run(world, 30);
    size_t count;
    OK(sst_to_bytes(world, NULL, 0, &count));
    unsigned char *bytes = malloc(count);
    OK(sst_to_bytes(world, bytes, count, &count));
    SstSnapshot *snapshot;
    FAILS(sst_snapshot_from_bytes(bytes, count / 2, &snapshot), SST_BAD_DATA, "");
    OK(sst_snapshot_from_bytes(bytes, count, &snapshot));
    free(bytes);

    char level[16];
    OK(sst_world_new(NULL, &copy));
    OK(sst_world_set_threads(copy, 2));
    FAILS(sst_world_set_simd(copy, "mmx"), SST_BAD_ARGUMENT, "mmx");
    OK(sst_world_set_simd(copy, "scalar"));
    OK(sst_world_simd(copy, level, sizeof level, &count));
    CHECK(strcmp(level, "scalar") == 0);
    OK(sst_restore(copy, snapshot));
    run(world, 30);
    run(copy, 30);
    CHECK(checksum_of(copy) == checksum_of(world) && checksum_of(snapshot) != checksum_of(world));
    OK(sst_restore(world, world));
    OK(sst_snapshot_free(snapshot));
    OK(sst_world_free(copy));
    OK(sst_world_free(world));
}

static void expect_velocity(void *user, const SstDifference *difference) {
    CHECK(difference->subject == SST_SUBJECT_BODY && strcmp(difference->field, "velocity.y") == 0);
    CHECK(atof(difference->first) == 0 && atof(difference->second) == 1.5);
    *(SstBodyId *)user = difference->a.body;
}

static void a_difference_names_its_body_and_field(void) {
    SstWorld *world = weightless_world();
    SstSnapshot *before;
    spawn_ball(world, at(0, 0, 0));
    SstBodyId ball = spawn_ball(world, at(5, 0, 0)), named = SST_NONE;
    OK(sst_save(world, &before));
    OK(sst_compare(before, world, expect_velocity, &named));
    CHECK(named == SST_NONE);
    OK(sst_set_velocity(world, ball, vec(0, 1.5f, 0)));
    OK(sst_compare(before, world, expect_velocity, &named));
    CHECK(named == ball);
    OK(sst_snapshot_free(before));
    OK(sst_world_free(world));
}

static void a_step_is_counted_timed_and_drawn(void) {
    SstWorld *world = world_with_floor();
    spawn_ball(world, at(0, 0.5, 0));
    run(world, 2);
    OUTPUT(SstStats, stats);
    OK(sst_stats(world, &stats));
    CHECK(stats.awake_bodies == 1 && stats.contacts == 1 && stats.threads == 1);

    SstStageTime times[64];
    size_t count;
    double seconds = 0;
    int solves = 0;
    OK(sst_stage_times(world, times, COUNT(times), &count));
    for (size_t i = 0; i < count; i++) {
        seconds += times[i].seconds;
        solves += strcmp(times[i].name, "solve") == 0;
    }
    CHECK(solves == 1);
    NEAR(seconds, stats.seconds, 1e-9);

    OUTPUT(SstMemory, memory);
    OK(sst_memory(world, &memory));
    CHECK(memory.awake > 0 && memory.geometry == 0);
    SstDebugLine lines[24];
    OK(sst_debug_lines(world, SST_DEBUG_LAYER_BOXES, lines, sizeof *lines, COUNT(lines), &count));
    CHECK(count == 2 * 12 && lines[0].body == FLOOR);
    OK(sst_world_free(world));
}

int main(void) {
    a_world_from_bytes_has_the_same_future_on_any_threads_and_vectors();
    a_difference_names_its_body_and_field();
    a_step_is_counted_timed_and_drawn();
    return 0;
}
