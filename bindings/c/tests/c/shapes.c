// Each shape has its volume or its surface, and queries find it there.
#include "support.h"

// Frees the shape.
static double volume_of(SstShape *shape) {
    SstWorld *world = weightless_world();
    SstBodyDef body = body_def(SST_BODY_KIND_DYNAMIC, shape, at(0, 0, 0));
    double volume = state_of(world, spawn(world, &body)).mass / 1000;
    OK(sst_shape_free(shape));
    OK(sst_world_free(world));
    return volume;
}

// Frees the shape.
static SstWorld *level_of(SstShape *shape) {
    SstWorld *world = weightless_world();
    SstBodyDef body = body_def(SST_BODY_KIND_STATIC, shape, at(0, 0, 0));
    body.key = 0;
    spawn(world, &body);
    OK(sst_shape_free(shape));
    return world;
}

static SstHit look_down(const SstView *view, double x, double z) {
    SstProbe ray;
    OK(sst_probe_init(&ray, sizeof ray));
    ray.position = at(x, 10, z);
    ray.direction = vec(0, -1, 0);
    OUTPUT(SstHit, hit);
    OK(sst_closest_hit(view, &ray, NULL, &hit));
    return hit;
}

static void solids_have_their_volumes(void) {
    SstShape *shape;
    OK(sst_shape_sphere(1, &shape));
    NEAR(volume_of(shape), 4 * PI / 3, 1e-4);
    OK(sst_shape_box(vec(1, 2, 3), &shape));
    NEAR(volume_of(shape), 6, 1e-4);
    OK(sst_shape_capsule(1, 5, &shape));
    NEAR(volume_of(shape), 3 * PI + 4 * PI / 3, 1e-4);
    OK(sst_shape_cylinder(1, 5, &shape));
    NEAR(volume_of(shape), 5 * PI, 1e-4);
    OK(sst_shape_cone(1, 3, &shape));
    NEAR(volume_of(shape), PI, 1e-4);
    OK(sst_shape_tapered_cylinder(2, 1, 3, &shape));
    NEAR(volume_of(shape), 7 * PI, 1e-4);
    OK(sst_shape_scaled(box(1, 1, 1), vec(2, 3, -4), &shape));
    NEAR(volume_of(shape), 24, 1e-4);
    const float padded[][4] = {{0, 0, 0, NAN}, {1, 0, 0, NAN}, {0, 2, 0, NAN}, {0, 0, 3, NAN}};
    OK(sst_shape_hull((const SstVec3 *)padded, sizeof *padded, COUNT(padded), &shape));
    NEAR(volume_of(shape), 1, 1e-4);
    FAILS(sst_shape_sphere(-1, &shape), SST_OUT_OF_RANGE, "radius");

    OUTPUT(SstShapeInfo, info);
    OK(sst_shape_tapered_capsule(2, 1, 7, &shape));
    OK(sst_shape_info(shape, &info));
    CHECK(info.kind == SST_SHAPE_KIND_CAPSULE && info.radii[0] == 2 && info.radii[1] == 1 && info.height == 7);
    OK(sst_shape_free(shape));
}

static void a_plane_is_everywhere_and_the_empty_shape_nowhere(void) {
    for (int is_plane = 0; is_plane < 2; is_plane++) {
        SstShape *shape;
        OK(is_plane ? sst_shape_plane(&shape) : sst_shape_empty(&shape));
        SstWorld *world = level_of(shape);
        CHECK(look_down(world, 5000, 0).is_hit == is_plane);
        OK(sst_world_free(world));
    }
}

static void a_mesh_keeps_its_tags_through_bytes(void) {
    const SstVec3 vertices[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}};
    const uint32_t indices[] = {0, 1, 2, 0, 0, 1, 2, 1, 3};
    const SstTriangleTag tags[] = {{0, 10}, {0, 11}, {1, 12}};
    SstShape *mesh, *tagged, *loaded;
    OK(sst_shape_mesh(vertices, sizeof *vertices, COUNT(vertices), indices, 3, &mesh));
    OK(sst_shape_tagged(mesh, tags, COUNT(tags), &tagged));
    uint32_t dropped;
    SstVec3 corners[6];
    size_t count;
    OK(sst_shape_dropped_triangles(mesh, &dropped, 1, &count));
    CHECK(count == 1 && dropped == 1);
    OK(sst_shape_triangles(mesh, corners, sizeof *corners, COUNT(corners), &count));
    CHECK(count == 6);

    unsigned char bytes[2048];
    OK(sst_shape_to_bytes(tagged, bytes, sizeof bytes, &count));
    FAILS(sst_shape_from_bytes(bytes, count - 1, &loaded), SST_BAD_DATA, "");
    OK(sst_shape_from_bytes(bytes, count, &loaded));
    SstWorld *world = level_of(loaded);
    SstHit hit = look_down(world, 0.9, 0.9);
    CHECK(hit.has_triangle && hit.triangle == 2 && hit.tag.material == 1 && hit.tag.user_data == 12);
    OK(sst_shape_free(mesh));
    OK(sst_shape_free(tagged));
    OK(sst_world_free(world));
}

static void a_heightfield_is_raised_and_holed(void) {
    const float flat[9] = {0}, peak = 2;
    const SstBool open = 1;
    SstShape *field, *raised;
    SstHeightfieldEdit edit;
    OK(sst_shape_heightfield(1, 3, flat, COUNT(flat), &field));
    OK(sst_heightfield_edit_init(&edit, sizeof edit));
    edit.column = edit.row = edit.columns = 1;
    edit.heights = &peak;
    edit.height_count = 1;
    OK(sst_shape_edited(field, &edit, &raised));
    OK(sst_shape_free(field));
    SstWorld *world = level_of(raised);
    NEAR(look_down(world, 1.25, 1.25).point.y, 1, 1e-5);

    edit.height_count = 0;
    edit.holes = &open;
    edit.hole_count = 1;
    OK(sst_edit_heightfield(world, first_collider(0), &edit));
    CHECK(!look_down(world, 1.25, 1.25).is_hit && look_down(world, 0.5, 0.5).is_hit);
    OK(sst_world_free(world));
}

int main(void) {
    solids_have_their_volumes();
    a_plane_is_everywhere_and_the_empty_shape_nowhere();
    a_mesh_keeps_its_tags_through_bytes();
    a_heightfield_is_raised_and_holed();
    return 0;
}
