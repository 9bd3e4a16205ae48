// Queries, on a world and on a snapshot of it. Balls stand at x = 0, 2 and 4.
#include "support.h"

static SstBodyId balls[3];

static SstWorld *row_of_balls(void) {
    SstWorld *world = weightless_world();
    for (int i = 0; i < 3; i++)
        balls[i] = spawn_ball(world, at(2 * i, 0, 0));
    return world;
}

static SstProbe ray_along_row(void) {
    SstProbe ray;
    OK(sst_probe_init(&ray, sizeof ray));
    ray.position = at(-5, 0, 0);
    ray.direction = vec(1, 0, 0);
    return ray;
}

static SstHit closest(const SstView *view, const SstProbe *probe, const SstQueryFilter *filter) {
    OUTPUT(SstHit, hit);
    OK(sst_closest_hit(view, probe, filter, &hit));
    return hit;
}

static void a_snapshot_is_asked_as_it_was(void) {
    SstWorld *world = row_of_balls();
    SstSnapshot *snapshot;
    SstProbe ray = ray_along_row();
    OK(sst_save(world, &snapshot));
    OK(sst_remove(world, balls[0]));
    NEAR(closest(world, &ray, NULL).distance, 6.5, 1e-6);
    OK(sst_world_free(world));

    SstHit hits[3];
    size_t count;
    OK(sst_all_hits(snapshot, &ray, NULL, hits, sizeof *hits, COUNT(hits), &count));
    CHECK(count == 3 && hits[0].collider.body == balls[0] && hits[0].normal.x == -1);
    NEAR(hits[2].distance, 8.5, 1e-6);
    SstColliderId found[3];
    OK(sst_colliders_in(snapshot, at(1.9, -1, -1), at(9, 1, 1), NULL, found, COUNT(found), &count));
    CHECK(count == 2 && found[0].body == balls[1]);
    OK(sst_snapshot_free(snapshot));
}

static void probes_cast_overlap_and_look_round(void) {
    SstWorld *world = row_of_balls();
    SstProbe probes[4] = {ray_along_row(), ray_along_row(), ray_along_row(), ray_along_row()};
    probes[0].shape = sphere(1);
    probes[1].reach = SST_REACH_TO;
    probes[1].end = at(-1, 0, 0);
    probes[2].reach = SST_REACH_WITHIN;
    probes[2].position = at(4, 3, 0);
    probes[3].reach = SST_REACH_HERE;
    probes[3].position = at(2.25, 0, 0);
    SstHit hits[4];
    OK(sst_closest_hits(world, probes, COUNT(probes), NULL, hits, sizeof *hits));
    NEAR(hits[0].distance, 3.5, 1e-3);
    CHECK(!hits[1].is_hit);
    NEAR(hits[2].distance, 2.5, 1e-6);
    NEAR(hits[3].depth, 0.25, 1e-6);
    SstBool is_hit;
    OK(sst_any_hit(world, &probes[3], NULL, &is_hit));
    CHECK(is_hit);
    probes[2].reach = 4;
    FAILS(sst_closest_hits(world, probes, COUNT(probes), NULL, hits, sizeof *hits), SST_BAD_ARGUMENT, "SstReach");
    OK(sst_world_free(world));
}

static uint8_t is_far(void *world, SstColliderId collider) {
    FAILS(sst_step(world), SST_BUSY, "in use");
    return state_of(world, collider.body).position.x > 3;
}

static void a_filter_chooses_what_is_seen(void) {
    SstWorld *world = row_of_balls();
    SstProbe ray = ray_along_row();
    SstQueryFilter filter;
    OK(sst_query_filter_init(&filter, sizeof filter));
    filter.ignored = balls[0];
    CHECK(closest(world, &ray, &filter).collider.body == balls[1]);
    filter.predicate = is_far;
    filter.user = world;
    CHECK(closest(world, &ray, &filter).collider.body == balls[2]);
    filter.kinds = 1 << SST_BODY_KIND_STATIC;
    CHECK(!closest(world, &ray, &filter).is_hit);
    filter.kinds = 1 << SST_BODY_KIND_DYNAMIC;
    CHECK(closest(world, &ray, &filter).is_hit);
    filter.layers = 2;
    CHECK(!closest(world, &ray, &filter).is_hit);
    OK(sst_world_free(world));
}

int main(void) {
    a_snapshot_is_asked_as_it_was();
    probes_cast_overlap_and_look_round();
    a_filter_chooses_what_is_seen();
    return 0;
}
