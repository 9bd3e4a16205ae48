// Builds golden/stack.toml by calls, mispredicts every tick, and still has the trace's hash at each.
#include "support.h"

#include <stdio.h>

enum { STEPS = 300, AHEAD = 6, PUSHED = 4, BALL = 12 };

static SstWorld *build(void) {
    static const SstPosition places[] = {{0, -0.5, 0},    {0, 0.5, 0},   {0.05, 1.5, 0}, {0, 2.5, 0.05},
                                         {-0.05, 3.5, 0}, {0, 4.5, 0},   {5, 0.5, 0},    {6.05, 0.5, 0},
                                         {7.1, 0.5, 0},   {5.5, 1.5, 0}, {6.55, 1.5, 0}, {6, 2.5, 0}};
    SstWorld *world;
    OK(sst_world_new(NULL, &world));
    // Keys make the order of spawning count for nothing.
    for (size_t key = COUNT(places); key-- > 0;) {
        SstColliderDef collider;
        OK(sst_collider_def_init(&collider, sizeof collider));
        collider.shape = key == 0 ? box(40, 1, 40) : box(1, 1, 1);
        if (key == 5)
            collider.density = 3000;
        SstBodyDef body = body_def(key == 0 ? SST_BODY_KIND_STATIC : SST_BODY_KIND_DYNAMIC, NULL, places[key]);
        body.key = key;
        body.colliders = &collider;
        body.collider_count = 1;
        if (key == 3)
            body.rotation = sst_quat_from_axis_angle(vec(0, 1, 0), (float)(20 * (PI / 180)));
        CHECK(spawn(world, &body) == key);
    }
    return world;
}

static void play(SstWorld *world, int tick) {
    if (tick == 120)
        OK(sst_apply_impulse(world, PUSHED, vec(-4000, 0, 500)));
    OK(sst_step(world));
    if (tick + 1 == 150) {
        SstBodyDef ball = body_def(SST_BODY_KIND_DYNAMIC, sphere(0.4f), at(6, 2, 6));
        ball.key = BALL;
        ball.velocity = vec(0, 2, -12);
        ball.mass_properties.mass = (SstOptionalFloat){1, 900};
        spawn(world, &ball);
    }
}

int main(void) {
    Bytes trace = read_file("stack.trace");
    SstWorld *world = build();
    OK(sst_world_set_resimulation(world, SST_RESIMULATION_SELECTIVE, AHEAD));
    CHECK(matches_trace(world, trace));
    for (int tick = 0; tick < STEPS; tick++) {
        SstSnapshot *confirmed;
        OK(sst_save(world, &confirmed));
        OK(sst_apply_impulse(world, 1 + tick % 11, vec(0, 3000, 0)));
        for (int ahead = 0; ahead < AHEAD; ahead++)
            play(world, tick + ahead);
        CHECK(!matches_trace(world, trace));

        OK(sst_restore(world, confirmed));
        OK(sst_snapshot_free(confirmed));
        play(world, tick);
        CHECK(matches_trace(world, trace));
    }
    printf("stack has its golden hash at each of %d ticks\n", STEPS);
    OK(sst_world_free(world));
    free(trace.data);
    return 0;
}
