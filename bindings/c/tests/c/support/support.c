#include "support.h"

#include <stdio.h>

const SstQuat UNTURNED = {0, 0, 0, 1};

void check(int holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        _Exit(EXIT_FAILURE);
    }
}

void check_near(double value, double wanted, double tolerance, const char *text, const char *file, int line) {
    char message[512];
    snprintf(message, sizeof message, "%s is %g, and not %g", text, value, wanted);
    check(fabs(value - wanted) <= tolerance, message, file, line);
}

void check_status(SstStatus status, SstStatus wanted, const char *words, const char *text, const char *file, int line) {
    if (status != wanted || !strstr(sst_last_error(), words)) {
        fprintf(stderr, "status %u: %s\n", (unsigned)status, sst_last_error());
        check(0, text, file, line);
    }
}

SstVec3 vec(float x, float y, float z) {
    return (SstVec3){x, y, z};
}

SstPosition at(double x, double y, double z) {
    return (SstPosition){x, y, z};
}

SstColliderId first_collider(SstBodyId body) {
    return (SstColliderId){body, 0};
}

static SstShape *last_shape;

const SstShape *box(float x, float y, float z) {
    OK(sst_shape_free(last_shape));
    OK(sst_shape_box(vec(x, y, z), &last_shape));
    return last_shape;
}

const SstShape *sphere(float radius) {
    OK(sst_shape_free(last_shape));
    OK(sst_shape_sphere(radius, &last_shape));
    return last_shape;
}

SstWorld *weightless_world(void) {
    SstSettings settings;
    SstWorld *world;
    OK(sst_settings_init(&settings, sizeof settings));
    settings.gravity = vec(0, 0, 0);
    OK(sst_world_new(&settings, &world));
    return world;
}

SstWorld *world_with_floor(void) {
    SstWorld *world;
    OK(sst_world_new(NULL, &world));
    SstBodyDef ground = body_def(SST_BODY_KIND_STATIC, box(400, 1, 400), at(0, -0.5, 0));
    ground.key = FLOOR;
    spawn(world, &ground);
    return world;
}

SstBodyDef body_def(SstBodyKind kind, const SstShape *shape, SstPosition position) {
    SstBodyDef body;
    OK(sst_body_def_init(&body, sizeof body));
    body.kind = kind;
    body.shape = shape;
    body.position = position;
    return body;
}

SstBodyId spawn(SstWorld *world, const SstBodyDef *body) {
    SstBodyId id;
    OK(sst_spawn(world, body, &id));
    return id;
}

SstBodyId spawn_ball(SstWorld *world, SstPosition position) {
    SstBodyDef ball = body_def(SST_BODY_KIND_DYNAMIC, sphere(0.5f), position);
    ball.mass_properties.mass = (SstOptionalFloat){1, 2};
    return spawn(world, &ball);
}

SstBodyState state_of(const SstView *view, SstBodyId body) {
    OUTPUT(SstBodyState, state);
    OK(sst_body_state(view, body, &state));
    return state;
}

uint64_t checksum_of(const SstView *view) {
    uint64_t checksum;
    OK(sst_checksum(view, &checksum));
    return checksum;
}

void run(SstWorld *world, int ticks) {
    while (ticks-- > 0)
        OK(sst_step(world));
}

int find_event(const SstView *view, SstEventKind kind, SstEvent *event) {
    SstEvent events[64];
    size_t count;
    OK(sst_events(view, events, sizeof *events, COUNT(events), &count));
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == kind) {
            *event = events[i];
            return 1;
        }
    }
    return 0;
}

uint8_t append(void *user, const void *bytes, size_t count) {
    Bytes *all = user;
    unsigned char *grown = realloc(all->data, all->count + count + 1);
    if (!grown)
        return 0;
    memcpy(grown + all->count, bytes, count);
    all->data = grown;
    all->count += count;
    return 1;
}

Bytes read_file(const char *path) {
    Bytes all = {NULL, 0};
    char block[4096];
    FILE *file = fopen(path, "rb");
    if (!file)
        abort();
    for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
        CHECK(append(&all, block, count));
    fclose(file);
    return all;
}
