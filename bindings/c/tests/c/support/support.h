// Assertions and props for the tests. Each test runs in the folder of the golden scenes.
#ifndef SUPPORT_H
#define SUPPORT_H

#include <math.h>
#include <samestep.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHECK(condition) check((condition) != 0, #condition, __FILE__, __LINE__)
#define NEAR(value, wanted, tolerance) check_near((value), (wanted), (tolerance), #value, __FILE__, __LINE__)
#define OK(call) FAILS(call, SST_OK, "")
// The call gives this status, with a message that holds these words.
#define FAILS(call, status, words) check_status((call), (status), (words), #call, __FILE__, __LINE__)
// Declares a struct for the library to fill in.
#define OUTPUT(type, name)                                                                                             \
    type name;                                                                                                         \
    OK(sst_output_init(&name, sizeof name))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define GRAVITY 9.81
#define PI 3.14159265358979323846

void check(int holds, const char *text, const char *file, int line);
void check_near(double value, double wanted, double tolerance, const char *text, const char *file, int line);
void check_status(SstStatus status, SstStatus wanted, const char *words, const char *text, const char *file, int line);

extern const SstQuat UNTURNED;
SstVec3 vec(float x, float y, float z);
SstPosition at(double x, double y, double z);
SstColliderId first_collider(SstBodyId body);

// These free the last shape that either made, so a test has none to free.
const SstShape *box(float x, float y, float z);
const SstShape *sphere(float radius);

SstWorld *weightless_world(void);
// The floor's top is at y = 0, and its key is `FLOOR`.
SstWorld *world_with_floor(void);
#define FLOOR 1000
SstBodyDef body_def(SstBodyKind kind, const SstShape *shape, SstPosition position);
SstBodyId spawn(SstWorld *world, const SstBodyDef *body);
// A dynamic ball of 2 kg, whose radius is 0.5 m and whose moment of inertia is so 0.2.
SstBodyId spawn_ball(SstWorld *world, SstPosition position);
SstBodyState state_of(const SstView *view, SstBodyId body);
uint64_t checksum_of(const SstView *view);
void run(SstWorld *world, int ticks);
// Whether the last step has such an event, which is then copied.
int find_event(const SstView *view, SstEventKind kind, SstEvent *event);

typedef struct Bytes {
    unsigned char *data;
    size_t count;
} Bytes;

// An `SstWriteFn` that adds to some `Bytes`.
uint8_t append(void *user, const void *bytes, size_t count);
Bytes read_file(const char *path);
// Whether a view has the hash that a trace holds for its tick.
int matches_trace(const SstView *view, Bytes trace);

#ifdef __cplusplus
}
#endif

#endif
