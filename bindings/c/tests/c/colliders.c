// Colliders, materials, filters, sensors, contacts and the hook.
#include "support.h"

static void a_body_gains_changes_and_loses_colliders(void) {
    SstWorld *world = weightless_world();
    SstBodyDef cube = body_def(SST_BODY_KIND_DYNAMIC, box(1, 1, 1), at(0, 0, 0));
    SstBodyId body = spawn(world, &cube);
    SstColliderDef extra;
    SstColliderId id;
    OK(sst_collider_def_init(&extra, sizeof extra));
    extra.shape = cube.shape;
    extra.user_data = 7;
    OK(sst_add_collider(world, body, &extra, &id));
    OK(sst_move_collider(world, id, vec(4, 0, 0), UNTURNED));
    OK(sst_set_shape(world, id, box(3, 1, 1)));
    NEAR(state_of(world, body).mass, 4000, 0.01);
    NEAR(state_of(world, body).centre_of_mass.x, 3, 1e-5);

    OK(sst_set_collider_enabled(world, id, 0));
    OUTPUT(SstColliderState, state);
    OK(sst_collider_state(world, id, &state));
    CHECK(id.index == 1 && state.position.x == 4 && !state.is_enabled && state.user_data == 7);
    SstShape *shape;
    OUTPUT(SstShapeInfo, info);
    OK(sst_collider_shape(world, id, &shape));
    OK(sst_shape_info(shape, &info));
    CHECK(info.kind == SST_SHAPE_KIND_BOX && info.edges.x == 3);
    OK(sst_shape_free(shape));

    OK(sst_remove_collider(world, first_collider(body)));
    size_t count;
    OK(sst_body_colliders(world, body, &state, sizeof state, 1, &count));
    CHECK(count == 1 && state.id.index == 1);
    OK(sst_world_free(world));
}

static void a_ball_bounces_by_its_material_and_reports_the_hit(void) {
    SstWorld *world = world_with_floor();
    OK(sst_set_gravity(world, vec(0, 0, 0)));
    SstBodyId ball = spawn_ball(world, at(0, 1, 0));
    SstMaterial rubber;
    OK(sst_material_init(&rubber, sizeof rubber));
    rubber.restitution = 0.8f;
    rubber.combine_restitution = SST_COMBINE_AVERAGE;
    rubber.grain = (SstGrain){1, {1, 0, 0}, 0.25f};
    OK(sst_set_material(world, first_collider(ball), &rubber));
    OK(sst_set_velocity(world, ball, vec(0, -5, 0)));
    SstEvent hit;
    for (int tick = 0; !find_event(world, SST_EVENT_KIND_HIT, &hit); tick++) {
        CHECK(tick < 10);
        run(world, 1);
    }
    CHECK(hit.a.body == ball && hit.b.body == FLOOR && hit.normal.y == 1 && hit.certainty == SST_CERTAINTY_UNKNOWN);
    NEAR(hit.speed, 5, 1e-3);
    run(world, 3);
    NEAR(state_of(world, ball).velocity.y, 2, 0.01);

    OUTPUT(SstMaterial, read);
    OK(sst_collider_material(world, first_collider(ball), &read));
    CHECK(read.combine_restitution == SST_COMBINE_AVERAGE && read.combine_friction == SST_COMBINE_DEFAULT);
    CHECK(read.friction == 0.5f && read.grain.friction == 0.25f);
    for (SstCombine way = SST_COMBINE_DEFAULT; way <= SST_COMBINE_OVERRIDING_AVERAGE; way++) {
        rubber.combine_friction = way;
        OK(sst_set_material(world, first_collider(ball), &rubber));
        OK(sst_collider_material(world, first_collider(ball), &read));
        CHECK(read.combine_friction == way);
    }
    OK(sst_world_free(world));
}

static void masks_and_groups_decide_what_falls_through_the_floor(void) {
    SstWorld *world = world_with_floor();
    SstBodyId masked = spawn_ball(world, at(0, 0.5, 0)), ignored = spawn_ball(world, at(2, 0.5, 0));
    SstBodyId held = spawn_ball(world, at(4, 0.5, 0));
    SstFilter filter;
    OK(sst_filter_init(&filter, sizeof filter));
    filter.mask = 2;
    OK(sst_set_filter(world, first_collider(masked), &filter));
    filter.mask = UINT64_MAX;
    filter.group = 9;
    const SstBodyId members[] = {FLOOR, ignored, held};
    const uint64_t ignores[] = {2, 1, 0};
    for (filter.member = 0; filter.member < 3; filter.member++) {
        filter.ignored_members = ignores[filter.member];
        OK(sst_set_filter(world, first_collider(members[filter.member]), &filter));
    }
    filter.member = 256;
    FAILS(sst_set_filter(world, first_collider(held), &filter), SST_OUT_OF_RANGE, "member");
    run(world, 60);
    CHECK(state_of(world, masked).position.y < -4 && state_of(world, ignored).position.y < -4);
    NEAR(state_of(world, held).position.y, 0.5, 0.01);
    OK(sst_world_free(world));
}

static void a_resting_ball_presses_with_its_weight_and_occupies_a_sensor(void) {
    SstWorld *world = world_with_floor();
    SstBodyId ball = spawn_ball(world, at(0, 0.5, 0));
    SstColliderDef zone;
    SstColliderId sensor, inside;
    OK(sst_collider_def_init(&zone, sizeof zone));
    zone.shape = box(4, 4, 4);
    zone.is_sensor = 1;
    OK(sst_add_collider(world, FLOOR, &zone, &sensor));
    run(world, 1);
    SstEvent event;
    CHECK(find_event(world, SST_EVENT_KIND_ENTER, &event) && event.a.index == 1 && event.b.body == ball);
    CHECK(event.tick == 1);
    run(world, 20);

    size_t count;
    OK(sst_occupants(world, sensor, &inside, 1, &count));
    CHECK(count == 1 && inside.body == ball);
    SstContact contact;
    OK(sst_contacts(world, &contact, sizeof contact, 1, &count));
    CHECK(count == 1 && contact.point_count == 1 && contact.a.body == ball);
    NEAR(contact.points[0].impulse, 2 * GRAVITY / 60, 1e-3);
    run(world, 60);
    OK(sst_body_contacts(world, ball, &contact, sizeof contact, 1, &count));
    CHECK(count == 1 && state_of(world, ball).is_asleep);
    OK(sst_world_free(world));
}

static void let_through(void *user, const SstHookedContact *contact, SstContactRules *rules) {
    CHECK(contact->b.body == FLOOR && rules->is_solid && rules->friction == 0.5f);
    rules->is_solid = 0;
    ++*(int *)user;
}

static void the_hook_can_drop_a_contact(void) {
    SstWorld *world = world_with_floor();
    SstColliderDef collider;
    OK(sst_collider_def_init(&collider, sizeof collider));
    collider.shape = sphere(0.5f);
    collider.is_hooked = 1;
    SstBodyDef ghost = body_def(SST_BODY_KIND_DYNAMIC, NULL, at(0, 0.5, 0));
    ghost.colliders = &collider;
    ghost.collider_count = 1;
    SstBodyId id = spawn(world, &ghost);
    int calls = 0;
    for (int tick = 0; tick < 12; tick++)
        OK(sst_step_with_hook(world, let_through, &calls));
    CHECK(calls == 12);
    NEAR(state_of(world, id).velocity.y, -GRAVITY / 5, 1e-3);
    OK(sst_world_free(world));
}

int main(void) {
    a_body_gains_changes_and_loses_colliders();
    a_ball_bounces_by_its_material_and_reports_the_hit();
    masks_and_groups_decide_what_falls_through_the_floor();
    a_resting_ball_presses_with_its_weight_and_occupies_a_sensor();
    the_hook_can_drop_a_contact();
    return 0;
}
